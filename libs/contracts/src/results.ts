import { z } from 'zod';
import { Id, Name, PageQuery, QueryFlag, queryList, Time, Usd } from './common';
import { Finding, Grade, Outcome, Scores, Verdict } from './grading';
import { FrozenCase } from './manifest';
import { Turn } from './turns';

export const Review = z
  .object({ verdict: Verdict, note: z.string(), by: z.string(), at: Time, isSpotCheck: z.boolean() })
  .meta({ id: 'Review' });
export type Review = z.infer<typeof Review>;

export const NewReview = z.strictObject({ verdict: Verdict, note: z.string().max(10_000).default('') });
export type NewReview = z.infer<typeof NewReview>;

const ResultHeader = z.object({
  id: Id,
  runId: Id,
  caseKey: z.string(),
  variant: z.string(),
  sample: z.int().describe('Counts from 1'),
  outcome: Outcome.nullable().describe('The review where there is one, else the machine’s; null while open'),
  machineOutcome: Outcome.nullable(),
  review: Review.nullable(),
});

/** A result in a list: its texts are cut short, and it has no trace. */
export const ResultSummary = ResultHeader.extend({
  scenarioKey: z.string().nullable(),
  scenarioTurn: z.int().nullable(),
  isReleaseCritical: z.boolean(),
  tags: z.array(z.string()),
  prompt: z.string(),
  answer: z.string().nullable(),
  error: z.string().nullable(),
  judgeVerdict: Verdict.nullable(),
  scores: Scores.nullable(),
  findings: z.array(Finding),
  agentUsd: Usd.nullable(),
  judgeUsd: Usd.nullable(),
  latencyMs: z.number().nullable(),
}).meta({ id: 'ResultSummary' });
export type ResultSummary = z.infer<typeof ResultSummary>;

/** A whole result, as exports read it. */
export const Result = ResultHeader.extend({ case: FrozenCase, turn: Turn.nullable(), grade: Grade.nullable() });
export type Result = z.infer<typeof Result>;

export const ResultDetail = Result.extend({
  history: z.array(z.object({ prompt: z.string(), answer: z.string().nullable() })).describe('The earlier turns'),
  reviews: z.array(Review).describe('Every review, oldest first'),
}).meta({ id: 'ResultDetail' });
export type ResultDetail = z.infer<typeof ResultDetail>;

export const Cause = z.enum([...Finding.shape.kind.options, 'error', 'unscored']);
export type Cause = z.infer<typeof Cause>;

export const ResultQuery = z.strictObject({
  ...PageQuery.shape,
  outcome: queryList(Outcome).optional(),
  queue: z.enum(['exceptions', 'spot-check']).optional(),
  reviewed: QueryFlag.optional(),
  variant: Name.optional(),
  caseKey: queryList(Name).optional(),
  tag: Name.optional(),
  cause: Cause.optional(),
  different: QueryFlag.optional().describe('Only cases whose results do not all have one outcome'),
  wholeCases: QueryFlag.optional().describe('Pages and counts cases, and gives every result of a case with a match'),
  q: z.string().max(1000).optional().describe('Searches case keys and prompts'),
});
export type ResultQuery = z.infer<typeof ResultQuery>;

export const SpotCheckRequest = z.strictObject({ size: z.int().min(1).max(1000).default(20) });
export type SpotCheckRequest = z.infer<typeof SpotCheckRequest>;

export const FailureSummary = z
  .object({
    causes: z.array(z.object({ cause: Cause, count: z.int() })),
  })
  .meta({ id: 'FailureSummary' });
export type FailureSummary = z.infer<typeof FailureSummary>;

/** One result of a case, for its history over runs. */
export const CaseHistoryEntry = ResultSummary.extend({
  runNumber: z.int(),
  runCreatedAt: Time,
  usesOfflineModel: z.boolean(),
}).meta({
  id: 'CaseHistoryEntry',
});
export type CaseHistoryEntry = z.infer<typeof CaseHistoryEntry>;

export const AgreementQuery = z.strictObject({ run: Name.optional().describe('A run’s id; all runs if left out') });
export type AgreementQuery = z.infer<typeof AgreementQuery>;
