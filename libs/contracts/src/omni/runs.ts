import { z } from 'zod';
import { Id, Time, Usd } from '../common';
import { ArchivedFlag } from './prompt-sets';

export const NewEvalRun = z.object({
  prompt_set_id: Id,
  description: z.string().max(1024).nullable().optional(),
  run_config: z
    .object({
      branch_id: Id.optional().describe('The main line if left out'),
      repeat_count: z.int().min(1).max(10).default(1),
    })
    .prefault({}),
});
export type NewEvalRun = z.infer<typeof NewEvalRun>;

export const EvalRunQuery = z.object({
  prompt_set_id: Id.describe('The set whose runs to list'),
  archived: ArchivedFlag,
});
export type EvalRunQuery = z.infer<typeof EvalRunQuery>;

export const EvalResult = z
  .object({
    id: Id,
    prompt: z.string(),
    expectation: z.string().nullable(),
    eval_prompt_id: Id,
    repeat_index: z.int(),
    score: z.number().nullable().describe('1 is a pass and 0 a fail; null is not judged'),
    error_reason: z.string().nullable(),
    cost: Usd.nullable(),
    scoring_cost: Usd.nullable(),
    timing_ms: z.int().nullable(),
    ai_timing_ms: z.int().nullable(),
    tool_timing_ms: z.int().nullable(),
    query_timing_ms: z.int().nullable(),
    query_count: z.int().nullable(),
    agentic_job: z.object({
      id: Id,
      conversation_id: Id,
      state: z.enum(['QUEUED', 'EXECUTING', 'DELIVERING', 'COMPLETE', 'FAILED', 'CANCELLED']),
    }),
  })
  .meta({ id: 'EvalResult' });
export type EvalResult = z.infer<typeof EvalResult>;

export const EvalRunHeader = z.object({
  id: Id,
  prompt_set_id: Id,
  model_id: Id,
  run_number: z.int(),
  status: z.enum(['RUNNING', 'COMPLETE', 'CANCELLED']),
  paused_reason: z.string().nullable().describe('Set while a RUNNING run waits for someone to resume it'),
  description: z.string().nullable(),
  branch_id: Id.nullable(),
  branch_name: z.string().nullable(),
  repeat_count: z.int(),
  is_archived: z.boolean(),
  created_at: Time,
  completed_at: Time.nullable(),
});
export type EvalRunHeader = z.infer<typeof EvalRunHeader>;

export const EvalRun = EvalRunHeader.extend({ results: z.array(EvalResult) }).meta({ id: 'EvalRun' });
export type EvalRun = z.infer<typeof EvalRun>;

export const EvalRunSummary = EvalRunHeader.extend({
  stats: z.object({ terminal: z.int(), total: z.int() }),
}).meta({ id: 'EvalRunSummary' });
export type EvalRunSummary = z.infer<typeof EvalRunSummary>;
