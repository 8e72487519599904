import { releaseGate, summarise } from '@pxchat/comparison';
import type { RunFigures } from '@pxchat/contracts';
import type { RunRow, Store } from '@pxchat/store';

export async function figuresOf(store: Store, { id, suiteId, createdAt, manifest }: RunRow): Promise<RunFigures> {
  const { slug } = await store.suites.get(suiteId);
  const results = await store.results.figures(id);
  return { format: 'pxchat-baseline', formatVersion: 1, runId: id, suite: slug, createdAt, manifest, results };
}

/** The baseline that the run was started against: a file, or another run. */
export async function baselineOf(store: Store, { id, manifest }: RunRow): Promise<RunFigures | null> {
  if (manifest.baselineRunId === null) return null;
  return (await store.runs.baselineFile(id)) ?? figuresOf(store, await store.runs.get(manifest.baselineRunId));
}

/** Counts the stored results and holds them against the release gate. */
export async function summaryOf(store: Store, run: RunRow): Promise<NonNullable<RunRow['summary']>> {
  const figures = await figuresOf(store, run);
  return { variants: summarise(figures), gate: releaseGate(figures, await baselineOf(store, run)) };
}
