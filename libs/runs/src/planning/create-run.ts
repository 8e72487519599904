import { randomUUID } from 'node:crypto';
import type { Manifest } from '@pxchat/contracts';
import { type NewRunRow, now, type ResultRow, type RunRow, type Store } from '@pxchat/store';
import { v7 as uuid } from 'uuid';
import { openPromptSet, refuseBusy } from '../admission';
import type { RunPlan } from './plan-run';

const ROWS_PER_WRITE = 5000;

/** Who or what asked for a run. */
export type Origin = Partial<Pick<RunRow, 'createdBy' | 'scheduleId'>>;

export const UNGRADED = {
  attempt: 0,
  outcome: null,
  machineOutcome: null,
  judgeVerdict: null,
  isTransient: false,
  isSpotCheck: false,
  reviews: null,
} as const;

/** The fields of a run that has not started. */
export function queuedRun(
  manifest: Manifest,
  origin: Origin,
): Omit<
  NewRunRow,
  'suiteId' | 'presetId' | 'presetName' | 'description' | 'plannedPerVariant' | 'concurrency' | 'budgetUsd'
> {
  const { mode, lang, grading, judge, variants } = manifest;
  return {
    id: randomUUID(),
    status: 'queued',
    manifest,
    mode,
    lang,
    grading,
    createdBy: null,
    scheduleId: null,
    ...origin,
    rejudgeOf: null,
    stopReason: null,
    waitingUntil: null,
    isArchived: false,
    hasRetriedTransient: false,
    summary: null,
    agentUsd: 0,
    judgeUsd: 0,
    isAgentCostKnown: variants.every(({ model }) => model?.prices),
    isJudgeCostKnown: judge?.prices !== null,
    createdAt: now(),
    startedAt: null,
    finishedAt: null,
    firstEnd: null,
  };
}

/** Stores a run with its frozen cases and an open row for each result, all or nothing. */
export function createRun(store: Store, plan: RunPlan, origin: Origin): Promise<RunRow> {
  const { suite, preset, manifest, conversations, baselineFile, description, concurrency, budgetUsd } = plan;
  const turns = conversations.flat();
  const fields = {
    ...queuedRun(manifest, origin),
    suiteId: suite.id,
    description,
    concurrency,
    budgetUsd,
    presetId: preset?.id ?? null,
    presetName: preset?.name ?? null,
    plannedPerVariant: turns.filter(({ isContext }) => !isContext).length * manifest.samples,
  };
  return store.transaction('new run', async () => {
    await openPromptSet(store, suite.id);
    if (origin.createdBy) await refuseBusy(store, origin.createdBy);
    const run = await store.runs.create(fields, suite.slug);
    if (baselineFile) await store.runs.keepBaselineFile(run.id, baselineFile);
    await store.runs.addCases(run.id, turns);
    const results = openResults(run.id, plan);
    for (let part; (part = takeSome(results)).length > 0;) await store.runs.addResults(run.id, part);
    return run;
  });
}

function takeSome<T>(items: Iterator<T>): T[] {
  const part: T[] = [];
  for (let item; part.length < ROWS_PER_WRITE && !(item = items.next()).done;) part.push(item.value);
  return part;
}

/** Variants alternate, so that a run stopped halfway has given each of them the same cases. */
function* openResults(runId: string, { conversations, manifest }: RunPlan): Generator<ResultRow> {
  let seq = 0;
  for (const turns of conversations) {
    for (let variant = 0; variant < manifest.variants.length; variant++) {
      for (let sample = 1; sample <= manifest.samples; sample++) {
        const conversation = seq;
        for (const { position: casePosition, isContext } of turns) {
          yield {
            runId,
            seq: seq++,
            id: uuid(),
            conversation,
            casePosition,
            variant,
            sample,
            isContext,
            stage: 'answer',
            digest: null,
            ...UNGRADED,
          };
        }
      }
    }
  }
}
