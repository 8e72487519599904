import type { EvalResult, EvalRunHeader, Variant } from '@pxchat/contracts';
import type { RunRow, WholeResult } from '@pxchat/store';

/** Omni's runs have one branch each. Of a run with several variants, the last is shown: in an A/B run, the branch. */
export function shownVariant({ manifest }: RunRow): number {
  return manifest.variants.length - 1;
}

/** The status comes from how the run first ended, since on this API it changes only once. */
export function runHeader(run: RunRow): EvalRunHeader {
  const { agent } = run.manifest.variants[shownVariant(run)] as Variant;
  const { firstEnd } = run;
  const isStopped = !firstEnd && (run.status === 'paused' || run.status === 'failed');
  return {
    id: run.id,
    prompt_set_id: run.suiteId,
    model_id: agent.id,
    run_number: run.number,
    status: !firstEnd ? 'RUNNING' : firstEnd.status === 'cancelled' ? 'CANCELLED' : 'COMPLETE',
    paused_reason: isStopped ? (run.stopReason?.message.en ?? null) : null,
    description: run.description,
    branch_id: agent.branch?.id ?? null,
    branch_name: agent.branch?.name ?? null,
    repeat_count: run.manifest.samples,
    is_archived: run.isArchived,
    created_at: run.createdAt,
    completed_at: firstEnd?.at ?? null,
  };
}

function jobState({ stage, attempt, machineOutcome }: WholeResult, run: RunRow): EvalResult['agentic_job']['state'] {
  if (stage === 'answer') return attempt > 0 && run.status === 'running' ? 'EXECUTING' : 'QUEUED';
  if (stage === 'judge') return 'DELIVERING';
  return machineOutcome === 'error' ? 'FAILED' : machineOutcome === 'cancelled' ? 'CANCELLED' : 'COMPLETE';
}

export function errorReason({ outcome, turn, grade }: WholeResult): string | null {
  if (outcome === 'error') return turn?.failure?.message ?? 'The agent gave no answer.';
  return outcome === 'unscored' ? `Not scored: ${grade?.failure?.message ?? 'the judge gave no verdict.'}` : null;
}

/** A result is its own job and its own conversation, so the three share one id. */
export function evalResult(result: WholeResult, run: RunRow): EvalResult {
  const { id, outcome, turn, grade } = result;
  const timing = turn?.timing;
  const [modelMs, toolMs] = [Math.round(timing?.modelMs ?? 0), Math.round(timing?.toolMs ?? 0)];
  return {
    id,
    prompt: result.case.prompt,
    expectation: result.case.expected,
    eval_prompt_id: result.case.caseId,
    repeat_index: result.sample - 1,
    score: outcome === 'pass' ? 1 : outcome === 'fail' ? 0 : null,
    error_reason: errorReason(result),
    cost: turn?.costUsd ?? null,
    scoring_cost: grade?.costUsd ?? null,
    timing_ms: timing ? modelMs + toolMs : null,
    ai_timing_ms: timing ? modelMs : null,
    tool_timing_ms: timing ? toolMs : null,
    query_timing_ms: timing ? Math.round(timing.queryMs) : null,
    query_count: timing?.queryCount ?? null,
    agentic_job: { id, conversation_id: id, state: jobState(result, run) },
  };
}
