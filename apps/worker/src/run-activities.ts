import { type Attempt, Executor, isActive, Lifecycle, planRound, type Workspace } from '@pxchat/runs';
import type { RunActivities } from '@pxchat/temporal';
import { Context } from '@temporalio/activity';

export function runActivities(workspace: Workspace): RunActivities {
  const executor = new Executor(workspace);
  const lifecycle = new Lifecycle(workspace.store);
  return {
    planRound: (runId) => planRound(workspace.store, runId),
    answerBatch: (batch) => executor.answer(batch, currentAttempt()),
    judgeBatch: (batch) => executor.judge(batch, currentAttempt()),
    gateRun: async (runId) => isActive(await lifecycle.conclude(runId)),
    cancelRun: async (runId) => void (await lifecycle.cancel(runId)),
    failRun: async (runId) => void (await lifecycle.fail(runId)),
  };
}

/** Temporal's own clock orders attempts, across retries, executions and workers. */
function currentAttempt(): Attempt {
  const { info, cancellationSignal } = Context.current();
  return { number: info.currentAttemptScheduledTimestampMs, signal: cancellationSignal };
}
