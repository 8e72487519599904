import { z } from 'zod';
import { Id, JsonObject, LongText, Name, PageQuery, QueryFlag, queryList, Time, Usd } from './common';
import { LIMITS } from './limits';

const CheckText = LongText.min(1);
const ignoreCase = z.boolean().optional();
const ToolNames = z.array(Name).min(1).max(100);

/** A condition on an answer that needs no model. */
export const Check = z
  .discriminatedUnion('type', [
    z.strictObject({ type: z.literal('contains'), value: CheckText, ignoreCase }),
    z.strictObject({ type: z.literal('not-contains'), value: CheckText, ignoreCase }),
    z.strictObject({ type: z.literal('equals'), value: CheckText, ignoreCase }),
    z.strictObject({ type: z.literal('regex'), value: z.string().min(1).max(2000), ignoreCase }),
    z.strictObject({ type: z.literal('json-schema'), schema: JsonObject }),
    z.strictObject({ type: z.literal('tools-called'), tools: ToolNames, inOrder: z.boolean().optional() }),
    z.strictObject({ type: z.literal('tools-forbidden'), tools: ToolNames }),
    z.strictObject({ type: z.literal('max-latency'), ms: z.number().positive() }),
    z.strictObject({ type: z.literal('max-cost'), usd: Usd }),
  ])
  .meta({ id: 'Check' });
export type Check = z.infer<typeof Check>;

export const CaseType = z.enum(['golden', 'scenario_turn', 'exploratory']);
export const WorkflowStatus = z.enum(['draft', 'active', 'disabled']);
export const AnswerLanguage = z.enum(['ja', 'en', 'any']);
export const Tags = z.array(Name).max(100);
export const CaseKeys = z.array(Name).max(LIMITS.importRows);

/** What a person writes about a case. */
export const CaseFields = z.strictObject({
  caseKey: Name,
  prompt: LongText.regex(/\S/, 'A case needs a prompt'),
  promptJa: LongText.nullable(),
  promptEn: LongText.nullable(),
  expected: LongText.nullable(),
  expectedJa: LongText.nullable(),
  expectedEn: LongText.nullable(),
  notes: LongText.nullable(),
  answerLanguage: AnswerLanguage.nullable().describe('The language the answer must be in; null is that of the prompt'),
  caseType: CaseType,
  workflowStatus: WorkflowStatus,
  source: Name.nullable(),
  sourceCaseId: Name.nullable(),
  sourceStatus: Name.nullable(),
  scenarioKey: Name.nullable(),
  scenarioTurn: z.int().min(1).max(1000).nullable(),
  isReleaseCritical: z.boolean(),
  tags: Tags,
  expectedSignals: z.array(Name).max(100).nullable().describe('null: not checked; []: none may be sent'),
  checks: z.array(Check).max(100),
  metadata: JsonObject,
});
export type CaseFields = z.infer<typeof CaseFields>;

export function blankCase(): Omit<CaseFields, 'caseKey'> {
  return {
    prompt: '',
    promptJa: null,
    promptEn: null,
    expected: null,
    expectedJa: null,
    expectedEn: null,
    notes: null,
    answerLanguage: null,
    caseType: 'golden',
    workflowStatus: 'draft',
    source: null,
    sourceCaseId: null,
    sourceStatus: null,
    scenarioKey: null,
    scenarioTurn: null,
    isReleaseCritical: false,
    tags: [],
    expectedSignals: null,
    checks: [],
    metadata: {},
  };
}

export const Case = z
  .object({ id: Id, ...CaseFields.shape, revision: z.int(), createdAt: Time, updatedAt: Time })
  .meta({ id: 'Case' });
export type Case = z.infer<typeof Case>;

export const NewCase = CaseFields.partial().required({ prompt: true });
export type NewCase = z.infer<typeof NewCase>;

export const CaseEdit = CaseFields.partial().extend({
  revision: z.int().describe('The revision that was edited; a stale one is a conflict'),
});
export type CaseEdit = z.infer<typeof CaseEdit>;

export const CaseFilter = z.strictObject({
  q: z.string().max(1000).optional(),
  tags: Tags.optional().describe('Cases with any of these tags, their own or their scenario’s'),
  caseType: CaseType.optional(),
  workflowStatus: WorkflowStatus.optional(),
  source: Name.optional(),
  sourceStatus: Name.optional(),
  scenarioKey: Name.optional(),
  isReleaseCritical: z.boolean().optional(),
});
export type CaseFilter = z.infer<typeof CaseFilter>;

export const CaseQuery = z.strictObject({
  ...CaseFilter.shape,
  ...PageQuery.shape,
  tags: queryList(Name).optional(),
  isReleaseCritical: QueryFlag.optional(),
});
export type CaseQuery = z.infer<typeof CaseQuery>;

/** Which cases are meant. Both halves are kept, so that a preset can switch between them. */
export const Selection = z.strictObject({
  by: z.enum(['filter', 'explicit']),
  caseKeys: CaseKeys.default([]),
  filter: CaseFilter.default({}),
});
export type Selection = z.infer<typeof Selection>;

export const BulkEdit = z.strictObject({
  selection: Selection,
  set: CaseFields.pick({ workflowStatus: true, isReleaseCritical: true, answerLanguage: true, source: true })
    .partial()
    .default({}),
  addTags: Tags.default([]),
  removeTags: Tags.default([]),
});
export type BulkEdit = z.infer<typeof BulkEdit>;

export const Changed = z.object({ changed: z.int() }).meta({ id: 'Changed' });
export type Changed = z.infer<typeof Changed>;

const Tally = z.array(z.object({ value: z.string(), count: z.int() }));

/** The values that a suite's cases use, for filters and coverage. */
export const CaseFacets = z
  .object({ tags: Tally, workflowStatus: Tally, caseType: Tally, source: Tally, sourceStatus: Tally })
  .meta({ id: 'CaseFacets' });
export type CaseFacets = z.infer<typeof CaseFacets>;

export const ScenarioFields = z.strictObject({
  scenarioKey: Name,
  name: Name.nullable(),
  target: LongText.nullable().describe('What the whole conversation should achieve; the judge sees it'),
  tags: Tags,
});
export type ScenarioFields = z.infer<typeof ScenarioFields>;

export const ScenarioEdit = ScenarioFields.omit({ scenarioKey: true }).partial();
export type ScenarioEdit = z.infer<typeof ScenarioEdit>;

export const Scenario = z.object({ ...ScenarioFields.shape, turns: z.int() }).meta({ id: 'Scenario' });
export type Scenario = z.infer<typeof Scenario>;
