import {
  ActivityCancellationType,
  CancellationScope,
  continueAsNew,
  isCancellation,
  proxyActivities,
} from '@temporalio/workflow';
import type { RunActivities } from '../activities';

const retry = { initialInterval: '500ms', maximumInterval: '30s', maximumAttempts: 12 } as const;

const { planRound, answerBatch, judgeBatch, gateRun, cancelRun, failRun } = proxyActivities<RunActivities>({
  // Model calls have deadlines of their own. Missing heartbeats are what tells of a dead worker.
  startToCloseTimeout: '7 days',
  heartbeatTimeout: '10s',
  cancellationType: ActivityCancellationType.TRY_CANCEL,
  retry,
});

/**
 * Plays a run's open results and gates it. The store says what is open, so this can start again from
 * nothing at any time: a resumed or retried run is simply a new execution with the run's id.
 */
export async function evalRun(runId: string): Promise<void> {
  let needsAnotherRound;
  try {
    await playRound(runId);
    needsAnotherRound = await gateRun(runId);
  } catch (error) {
    await CancellationScope.nonCancellable(() => (isCancellation(error) ? cancelRun(runId) : failRun(runId)));
    throw error;
  }
  if (needsAnotherRound) await continueAsNew<typeof evalRun>(runId);
}

async function playRound(runId: string): Promise<void> {
  const { batches, window } = await planRound(runId);
  let goesOn = true;
  const lane = async (): Promise<void> => {
    for (let batch; goesOn && (batch = batches.shift());) {
      if (!(await answerBatch(batch)) || !(await judgeBatch(batch))) goesOn = false;
    }
  };
  await Promise.all(Array.from({ length: Math.min(window, batches.length) }, lane));
}
