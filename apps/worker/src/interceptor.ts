import type { Logger } from '@pxchat/config';
import { ApplicationFailure, type Context } from '@temporalio/activity';
import type { ActivityInterceptorsFactory } from '@temporalio/worker';

const HEARTBEAT_MS = 2000;

/**
 * Heartbeats for every activity, and keeps its errors out of Temporal, whose console has no credential:
 * an error's text may hold a prompt or an answer, so it goes to the log and only its name travels.
 */
export function guardActivities(logger: Logger): ActivityInterceptorsFactory {
  return (context: Context) => ({
    inbound: {
      async execute(input, next) {
        const beat = setInterval(() => context.heartbeat(), HEARTBEAT_MS);
        try {
          return await next(input);
        } catch (error) {
          context.cancellationSignal.throwIfAborted();
          const { activityType, workflowExecution, attempt } = context.info;
          logger.error(
            { err: error, runId: workflowExecution?.workflowId, activityType, attempt },
            'An activity failed',
          );
          const type = error instanceof Error ? error.name : 'Error';
          const nonRetryable = error instanceof ApplicationFailure && Boolean(error.nonRetryable);
          throw ApplicationFailure.create({ message: 'See the worker’s log', type, nonRetryable });
        } finally {
          clearInterval(beat);
        }
      },
    },
  });
}
