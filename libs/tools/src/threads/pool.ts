import { once } from 'node:events';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import PQueue from 'p-queue';
import type { Reply } from './serve';

const THREADS = 4;
const MEMORY_MB = 512;
const IDLE_MS = 30_000;

/** Built code finds a thread in `dist`; from source, Node runs the thread's TypeScript as it is. */
function threadFile(name: string): string {
  return import.meta.url.endsWith('.ts')
    ? fileURLToPath(new URL(`${name}.thread.ts`, import.meta.url))
    : join(process.env.PXCHAT_ROOT ?? '.', 'dist', 'threads', `${name}.js`);
}

/** Runs jobs off the event loop, where one that passes its deadline or its memory can be ended. */
export class ThreadPool<Job, Result> {
  readonly #queue = new PQueue({ concurrency: THREADS });
  readonly #idle = new Map<Worker, NodeJS.Timeout>();

  constructor(
    private readonly name: string,
    private readonly deadlineMs: number,
  ) {}

  run(job: Job, signal: AbortSignal): Promise<Result> {
    return this.#queue.add(() => this.#runNow(job, signal), { signal });
  }

  async #runNow(job: Job, signal: AbortSignal): Promise<Result> {
    const worker = this.#take();
    const deadline = AbortSignal.timeout(this.deadlineMs);
    let reply: Reply<Result>;
    try {
      worker.postMessage(job);
      [reply] = await once(worker, 'message', { signal: AbortSignal.any([signal, deadline]) });
    } catch (error) {
      void worker.terminate();
      if (deadline.aborted) throw new Error(`Stopped after ${this.deadlineMs / 1000} seconds.`, { cause: error });
      if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
      throw new Error(`Stopped at ${MEMORY_MB} MB of memory.`, { cause: error });
    }
    this.#release(worker);
    if ('error' in reply) throw new Error(reply.error);
    return reply.result;
  }

  /** The thread used last, whose caches are the warmest, or a new one. */
  #take(): Worker {
    const worker = [...this.#idle.keys()].at(-1) ?? this.#start();
    this.#forget(worker);
    worker.ref();
    return worker;
  }

  #start(): Worker {
    // The environment holds model keys.
    const options = { env: {}, execArgv: [], resourceLimits: { maxOldGenerationSizeMb: MEMORY_MB } };
    const worker = new Worker(threadFile(this.name), options);
    return worker.on('error', () => this.#forget(worker));
  }

  #release(worker: Worker): void {
    const retire = (): void => {
      this.#forget(worker);
      void worker.terminate();
    };
    worker.unref();
    this.#idle.set(worker, setTimeout(retire, IDLE_MS).unref());
  }

  #forget(worker: Worker): void {
    clearTimeout(this.#idle.get(worker));
    this.#idle.delete(worker);
  }
}
