import { z } from 'zod';
import { Interval, MessageSchema, Name } from './common';
import { Scores } from './grading';
import { Counts, RunFigures } from './summary';

const RunReference = Name.describe('A run’s id');

export const CompareRequest = z.strictObject({
  base: z.union([Name, RunFigures]).describe('A run’s id, `baseline`, `previous`, or the content of a baseline file'),
  candidate: RunReference,
  baseVariant: Name.optional(),
  candidateVariant: Name.optional(),
});
export type CompareRequest = z.infer<typeof CompareRequest>;

const CaseSide = z.object({ counts: Counts, reviewedPass: z.int(), reviewedFail: z.int() });

export const CaseChange = z
  .object({
    caseKey: z.string(),
    baseCaseKey: z.string(),
    isReleaseCritical: z.boolean(),
    base: CaseSide,
    candidate: CaseSide,
  })
  .meta({ id: 'CaseChange' });
export type CaseChange = z.infer<typeof CaseChange>;

const Side = z.object({
  runId: z.string(),
  variant: z.string(),
  counts: Counts,
  passRate: z.number(),
  meanScores: Scores.nullable(),
  agentUsd: z.number().nullable(),
  meanLatencyMs: z.number().nullable(),
});

export const Comparison = z
  .object({
    verdict: z.enum(['better', 'worse', 'inconclusive']),
    sentence: MessageSchema,
    comparable: z.boolean(),
    base: Side,
    candidate: Side,
    pairs: z.int().describe('Cases with the same content on both sides'),
    passRateDelta: z.number().describe('The change of passed ÷ planned over the pairs'),
    interval: Interval,
    pValue: z.number().describe('Of the test on the verdicts that exist'),
    test: z.enum(['mcnemar', 'sign-flip']),
    detectableDelta: z.number().nullable().describe('How large a change this many cases could detect'),
    regressions: z.array(CaseChange),
    improvements: z.array(CaseChange),
    undecided: z.array(CaseChange).describe('Pairs whose missing verdicts leave open whether they changed'),
    added: z.array(z.string()),
    removed: z.array(z.string()),
    edited: z.array(z.string()),
    manifestChanges: z.array(z.object({ path: z.string(), base: z.unknown(), candidate: z.unknown() })),
  })
  .meta({ id: 'Comparison' });
export type Comparison = z.infer<typeof Comparison>;
