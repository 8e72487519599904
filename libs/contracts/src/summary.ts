import { z } from 'zod';
import { Interval, Time, Usd } from './common';
import { LIMITS } from './limits';
import { Outcome, Scores, Verdict } from './grading';
import { Manifest } from './manifest';

export const Counts = z
  .object({
    planned: z.int(),
    passed: z.int(),
    failed: z.int(),
    errored: z.int(),
    unscored: z.int(),
    cancelled: z.int(),
  })
  .meta({ id: 'Counts' });
export type Counts = z.infer<typeof Counts>;

/** The field of `Counts` that each outcome adds to. */
export const COUNT_OF: Record<Outcome, keyof Counts> = {
  pass: 'passed',
  fail: 'failed',
  error: 'errored',
  unscored: 'unscored',
  cancelled: 'cancelled',
};

/** What statistics, gates and comparison need of one result. It holds no text. */
export const ResultFigures = z.object({
  variant: z.int().nonnegative().describe('An index into the manifest’s variants'),
  caseKey: z.string(),
  contentHash: z.string().describe('Equal where the question, its context and what is expected are equal'),
  cluster: z.string().nullable().describe('The scenario whose turns are not independent of one another'),
  sample: z.int(),
  isReleaseCritical: z.boolean(),
  tags: z.array(z.string()),
  machineOutcome: Outcome.nullable().describe('null while the result is open'),
  review: Verdict.nullable(),
  scores: Scores.nullable(),
  agentUsd: Usd.nullable(),
  latencyMs: z.number().nullable(),
});
export type ResultFigures = z.infer<typeof ResultFigures>;

/** A run reduced to figures: the input of gates and comparison, and the content of a baseline file. */
export const RunFigures = z.object({
  format: z.literal('pxchat-baseline'),
  formatVersion: z.literal(1),
  runId: z.string(),
  suite: z.string(),
  createdAt: Time,
  manifest: Manifest,
  results: z.array(ResultFigures).max(LIMITS.resultsPerRun),
});
export type RunFigures = z.infer<typeof RunFigures>;

export const VariantSummary = z
  .object({
    label: z.string(),
    counts: Counts,
    passRate: z.number(),
    interval: Interval,
    passPowK: z.array(z.number()).describe('pass^1, pass^2, …: the chance that k samples of a case all pass'),
    flakyCases: z.array(z.string()),
    meanScores: Scores.nullable(),
    agentUsd: Usd.nullable(),
    latencyMs: z.object({ mean: z.number(), p50: z.number(), p95: z.number() }).nullable(),
    tags: z.array(z.object({ tag: z.string(), counts: Counts, passRate: z.number() })),
  })
  .meta({ id: 'VariantSummary' });
export type VariantSummary = z.infer<typeof VariantSummary>;
