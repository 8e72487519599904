import { z } from 'zod';
import { Id, LongText, MessageSchema, Name, Time, Usd } from './common';
import { Tokens } from './models';
import { Failure } from './turns';

export const Grading = z.enum(['rubric', 'accuracy', 'match']);
export type Grading = z.infer<typeof Grading>;

export const Outcome = z.enum(['pass', 'fail', 'error', 'unscored', 'cancelled']);
export type Outcome = z.infer<typeof Outcome>;

export const Verdict = z.enum(['pass', 'fail']);
export type Verdict = z.infer<typeof Verdict>;

export const Axis = z.enum(['accuracy', 'relevance', 'consistency', 'safety', 'style']);
export type Axis = z.infer<typeof Axis>;

export const Scores = z.record(Axis, z.number()).meta({ id: 'Scores' });
export type Scores = z.infer<typeof Scores>;

const AxisCriteria = z.strictObject({
  definition: LongText.min(1),
  anchors: z.array(LongText).length(5).describe('What the scores 1 to 5 mean'),
  examples: z.array(LongText).max(20),
});

export const Criteria = z
  .strictObject({
    axes: z.record(Axis, AxisCriteria),
    minTotal: z.int().min(5).max(25),
    minScores: z.record(Axis, z.int().min(1).max(5)),
    languageGate: z.boolean(),
    formatGate: z.strictObject({
      enabled: z.boolean(),
      minChars: z.int().nonnegative().nullable(),
      maxChars: z.int().positive().nullable(),
      forbiddenPatterns: z.array(z.string().min(1).max(2000)).max(100),
      markup: z.enum(['any', 'plain', 'markdown']),
    }),
  })
  .meta({ id: 'Criteria' });
export type Criteria = z.infer<typeof Criteria>;

export const CriteriaSet = z
  .object({ id: Id, name: z.string(), isDefault: z.boolean(), criteria: Criteria, updatedAt: Time })
  .meta({ id: 'CriteriaSet' });
export type CriteriaSet = z.infer<typeof CriteriaSet>;

/** Any part of a criteria set; the rest stays as it is. */
const CriteriaChanges = Criteria.extend({
  axes: z.partialRecord(Axis, AxisCriteria.partial()),
  minScores: z.partialRecord(Axis, z.int().min(1).max(5)),
  formatGate: Criteria.shape.formatGate.partial(),
}).partial();
export type CriteriaChanges = z.infer<typeof CriteriaChanges>;

export const NewCriteriaSet = z.strictObject({
  name: Name,
  from: Name.optional().describe('The set to duplicate; the default set if left out'),
  criteria: CriteriaChanges.optional(),
});
export type NewCriteriaSet = z.infer<typeof NewCriteriaSet>;

export const CriteriaSetEdit = z.strictObject({
  name: Name.optional(),
  criteria: CriteriaChanges.optional(),
  isDefault: z.literal(true).optional(),
});
export type CriteriaSetEdit = z.infer<typeof CriteriaSetEdit>;

/** A condition that the answer broke. */
export const Finding = z
  .object({
    kind: z.enum(['grader', 'threshold', 'language', 'format', 'check', 'signal']),
    message: MessageSchema,
  })
  .meta({ id: 'Finding' });
export type Finding = z.infer<typeof Finding>;

/** Everything that grading says of one answer. */
export const Grade = z
  .object({
    outcome: z.enum(['pass', 'fail', 'unscored']),
    verdict: Verdict.nullable().describe('The grader’s own verdict, before thresholds, gates and checks'),
    scores: Scores.nullable(),
    confidence: z.number().nullable(),
    rationale: z.string().nullable(),
    findings: z.array(Finding),
    ungrounded: z.boolean().describe('Graded with neither a reference nor evidence from tools'),
    rawReply: z.string().nullable(),
    failure: Failure.nullable().describe('Why there is no usable verdict'),
    tokens: Tokens.nullable(),
    costUsd: Usd.nullable(),
    ms: z.number(),
  })
  .meta({ id: 'Grade' });
export type Grade = z.infer<typeof Grade>;

export const JudgeCheckRequest = z.strictObject({
  judge: Name.optional(),
  criteria: Name.optional(),
  grading: z.enum(['rubric', 'accuracy']).default('rubric'),
});
export type JudgeCheckRequest = z.infer<typeof JudgeCheckRequest>;

/** How far a judge's verdicts agree with reference verdicts: people's reviews, or the built-in check set. */
export const Agreement = z
  .object({
    items: z.int(),
    matrix: z.object({ bothPass: z.int(), onlyJudgePass: z.int(), onlyJudgeFail: z.int(), bothFail: z.int() }),
    agreement: z.number().nullable(),
    kappa: z.number().nullable().describe('Cohen’s kappa; null where it is undefined'),
  })
  .meta({ id: 'Agreement' });
export type Agreement = z.infer<typeof Agreement>;

export const JudgeCheck = z
  .object({
    judge: z.string(),
    grading: Grading,
    ok: z.boolean(),
    agreement: Agreement,
    items: z.array(
      z.object({
        key: z.string(),
        expected: Verdict,
        outcome: Grade.shape.outcome,
        rationale: z.string().nullable(),
      }),
    ),
  })
  .meta({ id: 'JudgeCheck' });
export type JudgeCheck = z.infer<typeof JudgeCheck>;
