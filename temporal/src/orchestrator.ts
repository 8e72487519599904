import { setTimeout as sleep } from 'node:timers/promises';
import type { Config } from '@pxchat/config';
import { type ReadinessCheck, say } from '@pxchat/contracts';
import { Client, Connection } from '@temporalio/client';
import { TemporalSchedules } from './schedules';
import { TASK_QUEUE } from './task-queue';
import type * as workflows from './workflows';

const CALL_DEADLINE_MS = 5000;
const WAIT_MS = 3000;
/** Temporal and the worker start at the same time as the API, and may take this long on a busy machine. */
const STARTUP_MS = 45_000;
/** A worker polls at least once a minute, but Temporal lists it for five minutes after it is gone. */
const POLLER_LIFE_S = 90;
const WORKFLOW_TASKS = 1;

/** The API's hold on Temporal. It connects on first use. */
export class Orchestrator {
  readonly client: Client;
  readonly schedules: TemporalSchedules;
  private readonly connection: Connection;

  constructor(private readonly config: Config['temporal']) {
    const { address, apiKey, tls, namespace } = config;
    const channelArgs = { 'grpc.initial_reconnect_backoff_ms': 25, 'grpc.max_reconnect_backoff_ms': 250 };
    // No retrying interceptor: callers have loops of their own, and need to learn quickly that Temporal is down.
    this.connection = Connection.lazy({ address, apiKey, tls, channelArgs, interceptors: [] });
    this.client = new Client({ connection: this.connection, namespace });
    this.schedules = new TemporalSchedules(this.client);
  }

  ensureRun(runId: string): Promise<void> {
    return this.ensure('evalRun', runId);
  }

  ensureDelivery(deliveryId: string): Promise<void> {
    return this.ensure('webhookDelivery', deliveryId);
  }

  /** Starts a workflow that takes one id and goes by it, unless it is running. */
  async ensure(workflow: keyof typeof workflows, id: string): Promise<void> {
    await this.client.withDeadline(Date.now() + CALL_DEADLINE_MS, () =>
      this.client.workflow.start(workflow, {
        workflowId: id,
        args: [id],
        taskQueue: TASK_QUEUE,
        workflowIdConflictPolicy: 'USE_EXISTING',
      }),
    );
  }

  /** Whether Temporal answers and a worker is listening. Waits a little for ones that are just starting. */
  async checks(): Promise<ReadinessCheck[]> {
    const deadline = Date.now() + Math.max(WAIT_MS, STARTUP_MS - process.uptime() * 1000);
    let workers = await this.countWorkers();
    while (!workers && Date.now() < deadline) workers = await sleep(25).then(() => this.countWorkers());

    const { address } = this.config;
    if (workers === null) {
      return [
        {
          name: 'temporal',
          status: 'failed',
          message: say(
            `Temporal does not answer at ${address}. Start it, or check TEMPORAL_ADDRESS and TEMPORAL_NAMESPACE.`,
            `Temporal（${address}）が応答しません。起動するか、TEMPORAL_ADDRESS と TEMPORAL_NAMESPACE を確認してください。`,
          ),
        },
      ];
    }
    return [
      { name: 'temporal', status: 'ok', message: say('Temporal answers.', 'Temporal は応答しています。') },
      workers > 0
        ? { name: 'worker', status: 'ok', message: say('A worker is listening.', 'ワーカーは稼働しています。') }
        : {
            name: 'worker',
            status: 'failed',
            message: say(
              'No worker is listening. Start one with `pxeval worker`.',
              'ワーカーが稼働していません。`pxeval worker` で起動してください。',
            ),
          },
    ];
  }

  close(): Promise<void> {
    return this.connection.close();
  }

  /** null if Temporal does not answer. */
  private async countWorkers(): Promise<number | null> {
    const request = {
      namespace: this.config.namespace,
      taskQueue: { name: TASK_QUEUE },
      taskQueueType: WORKFLOW_TASKS,
    };
    try {
      const { pollers } = await this.client.withDeadline(Date.now() + CALL_DEADLINE_MS, () =>
        this.client.workflowService.describeTaskQueue(request),
      );
      return pollers.filter(({ lastAccessTime }) => Number(lastAccessTime?.seconds) > Date.now() / 1000 - POLLER_LIFE_S)
        .length;
    } catch {
      return null;
    }
  }
}
