// A worker has no port. It is healthy if Temporal has lately seen this host ask for work.
import { hostname } from 'node:os';
import { Connection } from '@temporalio/client';

const TASK_QUEUE = 'pxchat-evals';
const WORKFLOW_TASKS = 1;
/** An idle worker asks again every minute. */
const LONGEST_SILENCE_S = 120;

const { TEMPORAL_ADDRESS: address, TEMPORAL_NAMESPACE, TEMPORAL_API_KEY, TEMPORAL_TLS } = process.env;
const apiKey = TEMPORAL_API_KEY || undefined;
const connection = await Connection.connect({ address, apiKey, tls: TEMPORAL_TLS === '1' || Boolean(apiKey) });
const { pollers } = await connection.workflowService.describeTaskQueue({
  namespace: TEMPORAL_NAMESPACE || 'default',
  taskQueue: { name: TASK_QUEUE },
  taskQueueType: WORKFLOW_TASKS,
});
const isPolling = pollers.some(
  ({ identity, lastAccessTime }) =>
    identity.endsWith(`@${hostname()}`) && Number(lastAccessTime.seconds) > Date.now() / 1000 - LONGEST_SILENCE_S,
);
process.exit(isPolling ? 0 : 1);
