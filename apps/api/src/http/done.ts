import type { Done } from '@pxchat/contracts';

/** The answer of a route that has nothing to tell but that `work` succeeded. */
export async function done(work: Promise<unknown>): Promise<Done> {
  await work;
  return { ok: true };
}
