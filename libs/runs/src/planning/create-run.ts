import { randomUUID } from 'node:crypto';
import type { Case, Manifest, ScenarioFields } from '@pxchat/contracts';
import { type NewRunCase, type NewRunRow, now, type ResultRow, type RunRow, type Store } from '@pxchat/store';
import { chunk } from 'es-toolkit';
import { v7 as uuid } from 'uuid';
import { openPromptSet, refuseBusy } from '../admission';
import { outlineRun, type PlannedTurn } from './conversations';
import { freezeConversation } from './freeze-cases';
import type { RunPlan } from './plan-run';

const RESULTS_PER_WRITE = 500;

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
  const { suite, preset, scope, baselineFile, description, concurrency, budgetUsd } = plan;
  const create = async (): Promise<RunRow> => {
    await openPromptSet(store, suite.id);
    if (origin.createdBy) await refuseBusy(store, origin.createdBy);
    // Cases may have been edited while readiness was checked.
    const { conversations, size, criticalLeftOut } = await outlineRun(store, scope);
    const fields = {
      ...queuedRun({ ...plan.manifest, criticalLeftOut }, origin),
      suiteId: suite.id,
      description,
      concurrency,
      budgetUsd,
      presetId: preset?.id ?? null,
      presetName: preset?.name ?? null,
      plannedPerVariant: size.graded * plan.manifest.samples,
    };
    const run = await store.runs.create(fields, suite.slug);
    if (baselineFile) await store.runs.keepBaselineFile(run.id, baselineFile);
    await addConversations(store, run, conversations);
    return run;
  };
  return store.transaction('new run', () => store.cases.editing(suite.id, create));
}

async function addConversations(
  store: Store,
  { id, suiteId, manifest }: RunRow,
  conversations: PlannedTurn[][],
): Promise<void> {
  const scenarios = new Map<string | null | undefined, ScenarioFields>(
    (await store.scenarios.all(suiteId)).map((one) => [one.scenarioKey, one]),
  );
  const repeats = manifest.variants.length * manifest.samples;
  let position = 0;
  for (const part of chunk(conversations, Math.ceil(RESULTS_PER_WRITE / repeats))) {
    const stored = await store.cases.at(
      suiteId,
      part.flat().map((turn) => turn.position),
    );
    const cases: NewRunCase[] = [];
    const results: ResultRow[] = [];
    for (const turns of part) {
      const whole = turns.map((turn) => stored.get(turn.position) as Case);
      cases.push(...freezeConversation(whole, position, scenarios.get(turns[0]?.scenarioKey), manifest));
      for (const row of openResults(id, manifest, turns, position)) results.push(row);
      position += turns.length;
    }
    await store.runs.addCases(id, cases);
    await store.runs.addResults(id, results);
  }
}

/** Variants alternate, so that a run stopped halfway has given each of them the same cases. */
function* openResults(
  runId: string,
  { variants, samples }: Manifest,
  turns: PlannedTurn[],
  firstPosition: number,
): Generator<ResultRow> {
  let seq = firstPosition * variants.length * samples;
  for (let variant = 0; variant < variants.length; variant++) {
    for (let sample = 1; sample <= samples; sample++) {
      const conversation = seq;
      for (const [index, { isContext }] of turns.entries()) {
        const place = { runId, seq: seq++, conversation, casePosition: firstPosition + index, variant, sample };
        yield { ...place, id: uuid(), isContext, stage: 'answer', digest: null, ...UNGRADED };
      }
    }
  }
}
