import { setTimeout as sleep } from 'node:timers/promises';

/** Asks until the answer is truthy, and resolves with it. The deadline only keeps a broken test from hanging. */
export async function until<T>(ask: () => T | Promise<T>, deadlineMs = 100_000): Promise<NonNullable<T>> {
  for (const end = Date.now() + deadlineMs; Date.now() < end; await sleep(50)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`Still not true after ${deadlineMs} ms: ${String(ask)}`);
}
