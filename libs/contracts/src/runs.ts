import { z } from 'zod';
import { Selection } from './cases';
import { Id, MessageSchema, Name, PageQuery, QueryFlag, queryList, Time, Usd } from './common';
import { LIMITS } from './limits';
import { Gate, GateOverrides } from './gates';
import { Grading } from './grading';
import { Cost, Mode, RunLanguage } from './manifest';
import { Counts, RunFigures, VariantSummary } from './summary';

export const VariantChoice = z.strictObject({
  agent: Name.optional().describe('The default setup if left out'),
  branch: Name.optional(),
  version: z.int().positive().optional().describe('Pins a version; the latest is used if left out'),
  model: Name.optional().describe('In place of the setup’s own model'),
});
export type VariantChoice = z.infer<typeof VariantChoice>;

const Concurrency = z.int().min(1).max(LIMITS.concurrency);

/** What a preset saves and a run request may override. */
export const RunSettings = z
  .strictObject({
    selection: Selection,
    variants: z.array(VariantChoice).min(1).max(LIMITS.variants),
    mode: Mode,
    lang: RunLanguage,
    samples: z.int().min(1).max(LIMITS.samples),
    grading: Grading,
    judge: Name,
    criteria: Name,
    gate: GateOverrides,
    budgetUsd: Usd.positive(),
    concurrency: Concurrency,
    strictCoverage: z.boolean().describe('Block the start where the knowledge base does not cover the sources'),
  })
  .partial();
export type RunSettings = z.infer<typeof RunSettings>;

export const DEFAULT_RUN = {
  selection: { by: 'filter', caseKeys: [], filter: {} },
  variants: [{}],
  mode: 'scenario',
  lang: 'auto',
  samples: 1,
  grading: 'rubric',
  concurrency: 8,
  strictCoverage: false,
} satisfies RunSettings;

export const RunRequest = RunSettings.extend({
  preset: Name.optional(),
  description: z.string().max(1024).nullable().optional(),
  baseline: z
    .union([Name, RunFigures])
    .optional()
    .describe('A run’s id, `none`, `first-variant`, or the content of a baseline file; the pinned one if left out'),
});
export type RunRequest = z.infer<typeof RunRequest>;

export const Resume = z.strictObject({
  budgetUsd: Usd.positive().nullable().optional(),
  concurrency: Concurrency.optional(),
});
export type Resume = z.infer<typeof Resume>;

export const Rejudge = RunSettings.pick({
  grading: true,
  judge: true,
  criteria: true,
  budgetUsd: true,
  concurrency: true,
});
export type Rejudge = z.infer<typeof Rejudge>;

export const RunStatus = z.enum(['queued', 'running', 'paused', 'completed', 'cancelled', 'failed']);
export type RunStatus = z.infer<typeof RunStatus>;

/** Why a run is paused or has failed, or why an active one is held up. */
export const StopReason = z
  .object({ code: z.enum(['manual', 'budget', 'quota', 'auth', 'outage', 'internal']), message: MessageSchema })
  .meta({ id: 'StopReason' });
export type StopReason = z.infer<typeof StopReason>;

export const Run = z
  .object({
    id: Id,
    suite: z.string(),
    number: z.int().describe('Counts up within the suite'),
    status: RunStatus,
    stopReason: StopReason.nullable(),
    waitingUntil: Time.nullable().describe('Set while a provider’s rate limit holds calls back'),
    description: z.string().nullable(),
    preset: z.string().nullable(),
    scheduleId: Id.nullable(),
    rejudgeOf: Id.nullable(),
    isBaseline: z.boolean(),
    isArchived: z.boolean(),
    usesOfflineModel: z.boolean(),
    mode: Mode,
    lang: RunLanguage,
    grading: Grading,
    samples: z.int(),
    concurrency: z.int(),
    budgetUsd: Usd.nullable(),
    counts: Counts,
    passRate: z.number(),
    gate: Gate,
    cost: Cost,
    variants: z.array(VariantSummary),
    temporalUrl: z.string().nullable(),
    createdAt: Time,
    startedAt: Time.nullable(),
    finishedAt: Time.nullable(),
  })
  .meta({ id: 'Run' });
export type Run = z.infer<typeof Run>;

export const RunQuery = z.strictObject({
  ...PageQuery.shape,
  q: z.string().max(1000).optional(),
  suite: Name.optional(),
  preset: Name.optional(),
  status: queryList(RunStatus).optional(),
  mode: Mode.optional(),
  lang: RunLanguage.optional(),
  grading: Grading.optional(),
  from: Time.optional(),
  to: Time.optional(),
  archived: QueryFlag.optional(),
});
export type RunQuery = z.infer<typeof RunQuery>;

export const ReadinessCheck = z
  .object({
    name: z.enum(['settings', 'store', 'temporal', 'worker', 'agent', 'judge', 'knowledge', 'coverage']),
    status: z.enum(['ok', 'warning', 'failed']),
    message: MessageSchema,
  })
  .meta({ id: 'ReadinessCheck' });
export type ReadinessCheck = z.infer<typeof ReadinessCheck>;

export const Readiness = z
  .object({
    ready: z.boolean(),
    checks: z.array(ReadinessCheck),
    estimate: z.object({ cases: z.int(), results: z.int(), agentTurns: z.int(), judgeCalls: z.int() }).nullable(),
  })
  .meta({ id: 'Readiness' });
export type Readiness = z.infer<typeof Readiness>;

export const ReportFormat = z.enum(['jsonl', 'csv', 'xlsx', 'junit', 'markdown', 'html', 'baseline']);
export type ReportFormat = z.infer<typeof ReportFormat>;

export const ReportQuery = z.strictObject({ format: ReportFormat });
export type ReportQuery = z.infer<typeof ReportQuery>;
