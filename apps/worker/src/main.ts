import { preloadAgent } from '@pxchat/agent';
import { acceptKeys, createLogger, loadEnvFile, packagePath, readConfig, stopRequested } from '@pxchat/config';
import { Workspace } from '@pxchat/runs';
import { TASK_QUEUE } from '@pxchat/temporal';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import retry from 'p-retry';
import { automationActivities } from './automation-activities';
import { indexingActivities } from './indexing-activities';
import { guardActivities } from './interceptor';
import { runActivities } from './run-activities';

const SHUTDOWN_MS = 3000;

loadEnvFile();
acceptKeys();
const config = readConfig();
const logger = createLogger('worker');
const stopping = stopRequested();
// Whatever is cut off here is taken up again from the store.
void stopping.then(() => setTimeout(() => process.exit(0), SHUTDOWN_MS));

Runtime.install({
  shutdownSignals: [],
  logger: new DefaultLogger('WARN', ({ message, meta }) => logger.warn({ ...meta }, message)),
});
const workspace = await Workspace.open(config).catch(async (error: Error) => {
  logger.error({ err: error }, error.message);
  await new Promise((sent) => process.send?.({ type: 'failed', message: error.message }, sent) ?? sent(null));
  return process.exit(1);
});
const { address, apiKey, tls, namespace } = config.temporal;

const worker = await retry(
  async () => {
    const connection = await NativeConnection.connect({ address, apiKey, tls });
    return Worker.create({
      connection,
      namespace,
      taskQueue: TASK_QUEUE,
      workflowBundle: { codePath: packagePath('dist', 'workflows.js') },
      activities: { ...runActivities(workspace), ...automationActivities(workspace), ...indexingActivities(workspace) },
      interceptors: { activity: [guardActivities(logger)] },
      // A batch mostly waits for its run's slots. A low limit here would make a small run queue behind a large one.
      maxConcurrentActivityTaskExecutions: 2000,
      maxHeartbeatThrottleInterval: '2s',
      stickyQueueScheduleToStartTimeout: '2s',
    });
  },
  {
    retries: Infinity,
    minTimeout: 25,
    factor: 1.2,
    maxTimeout: 2000,
    onFailedAttempt: ({ error, attemptNumber }) => {
      if (attemptNumber % 20 === 0) logger.warn({ err: error, address }, 'Waiting for Temporal');
    },
  },
);
logger.info({ address, namespace }, 'The worker is listening');
process.send?.({ type: 'ready' });
// A cold start has time for this while the API checks the first run. A fault in it is left for a call to report.
preloadAgent().catch(() => undefined);
await worker.runUntil(stopping);
await workspace.close();
process.exit(0);
