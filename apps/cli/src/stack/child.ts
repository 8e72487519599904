import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

/** A child that ends this soon after its start, this often in a row, will not do better the next time. */
const SHORT_LIFE_MS = 10_000;
const MOST_SHORT_LIVES = 5;
const STOP_DEADLINE_MS = 4000;

/** What the API, the worker and the chat say of their start. */
type Report = { type: 'ready' } | { type: 'failed'; message: string };

export interface ChildPlan {
  name: string;
  start(): ChildProcess;
  log(event: string): void;
  /** Called when it is not started again. `cause` is its own account, if it gave one. */
  giveUp(cause: string | undefined): void;
}

/** A process of the stack, which is started again when it ends unasked. */
export class Child {
  /** Resolves the first time that it reports being ready. */
  readonly ready: Promise<void>;
  private readonly readiness = Promise.withResolvers<undefined>();
  private process: ChildProcess | undefined;
  private isStopping = false;
  private wasReady = false;

  constructor(private readonly plan: ChildPlan) {
    this.ready = this.readiness.promise;
    this.keepAlive().catch((error: unknown) => plan.giveUp(String(error)));
  }

  send(message: object): void {
    // One that has just ended gets the news through its environment when it starts again.
    if (this.process?.connected) this.process.send(message, () => undefined);
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    this.isStopping = true;
    const child = this.process;
    if (!child?.kill(signal)) return;
    const deadline = setTimeout(() => child.kill('SIGKILL'), STOP_DEADLINE_MS);
    await once(child, 'exit');
    clearTimeout(deadline);
  }

  private async keepAlive(): Promise<void> {
    const { name, start, log, giveUp } = this.plan;
    for (let shortLives = 0; !this.isStopping; await sleep(200 * shortLives)) {
      const startedAt = Date.now();
      let cause: string | undefined;
      this.process = start().on('message', (report: Report) => {
        if (report.type === 'failed') cause = report.message;
        if (report.type !== 'ready') return;
        this.wasReady = true;
        this.readiness.resolve(undefined);
      });
      log(`Started ${name} as process ${this.process.pid}`);
      const [code, signal] = (await once(this.process, 'exit')) as [number | null, string | null];
      if (this.isStopping) return;
      log(`${name} ended with ${signal ?? `exit code ${code}`}`);
      shortLives = signal === 'SIGKILL' || Date.now() - startedAt > SHORT_LIFE_MS ? 0 : shortLives + 1;
      if ((cause && !this.wasReady) || shortLives >= MOST_SHORT_LIVES) return giveUp(cause);
    }
  }
}
