import { parentPort } from 'node:worker_threads';

export type Reply<Result> = { result: Result } | { error: string };

/** Answers a `ThreadPool`'s jobs. Node runs threads from source too, so they import this file with its extension. */
export function serve<Job, Result>(work: (job: Job) => Result | Promise<Result>): void {
  async function replyTo(job: Job): Promise<Reply<Result>> {
    try {
      return { result: await work(job) };
    } catch (error) {
      return { error: error instanceof Error ? error.message : String(error) };
    }
  }
  parentPort?.on('message', async (job: Job) => parentPort?.postMessage(await replyTo(job)));
}
