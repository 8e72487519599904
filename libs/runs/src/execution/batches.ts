import type { Span, Store } from '@pxchat/store';
import { chunk } from 'es-toolkit';
import { isActive, Lifecycle } from '../lifecycle';

/** Keeps a workflow's history near 3,000 events; the rest of a larger run goes in further rounds. */
const RESULTS_PER_ROUND = 20_000;
/** A run of up to this many conversations has one in each batch, so that Temporal's console shows each. */
const BATCHES_WANTED = 40;
const LARGEST_BATCH = 100;
/** With fewer conversations under way per slot, one slow answer in each batch leaves slots idle. */
const CONVERSATIONS_PER_SLOT = 8;
/** Enough that a fast model is not left waiting for Temporal between batches. Each batch holds its answers in memory. */
const SMALLEST_WINDOW = 6;

export interface Round {
  batches: Span[];
  /** How many batches to have under way at once. */
  window: number;
}

/** Marks the run as running and cuts its next open results into batches of whole conversations. */
export async function planRound(store: Store, runId: string): Promise<Round> {
  const run = await new Lifecycle(store).begin(runId);
  const open = isActive(run) && !run.stopReason ? await store.progress.open(runId, RESULTS_PER_ROUND) : [];
  const lastOpenTurns = new Map(open.map(({ conversation, seq }) => [conversation, seq]));
  const conversations = [...lastOpenTurns].slice(0, open.length === RESULTS_PER_ROUND ? -1 : undefined);
  const size = Math.min(LARGEST_BATCH, Math.ceil(conversations.length / BATCHES_WANTED) || 1);
  return {
    batches: chunk(conversations, size).map((batch) => ({
      runId,
      from: Math.min(...batch.flat()),
      to: Math.max(...batch.flat()),
    })),
    window: Math.max(SMALLEST_WINDOW, Math.ceil((run.concurrency * CONVERSATIONS_PER_SLOT) / size)),
  };
}
