import { ParentClosePolicy, proxyActivities, startChild } from '@temporalio/workflow';
import type { AutomationActivities } from '../activities';
import { evalRun } from './run';

const { fireSchedule } = proxyActivities<AutomationActivities>({
  startToCloseTimeout: '1 hour',
  heartbeatTimeout: '30s',
  retry: { maximumAttempts: 5 },
});

/** What a Temporal Schedule starts. The run it leads to is an ordinary one, and outlives it. */
export async function scheduledRun(scheduleId: string): Promise<void> {
  const runId = await fireSchedule(scheduleId);
  if (runId === null) return;
  // This fails only where the reconciler has started the run first.
  await startChild(evalRun, { workflowId: runId, args: [runId], parentClosePolicy: ParentClosePolicy.ABANDON }).catch(
    () => undefined,
  );
}
