import type { Config } from '@pxchat/config';
import {
  ACTIVE_STATUSES,
  type StopReason,
  COUNT_OF,
  type Counts,
  type Gate,
  OFFLINE,
  type Run,
  say,
  type VariantSummary,
} from '@pxchat/contracts';
import type { RunRow, Store } from '@pxchat/store';
import { diskFault } from './readiness';
import type { Workspace } from './workspace';

const UNFINISHED = say('The run has not finished.', 'ランはまだ完了していません。');
const OPEN_GATE: Gate = {
  verdict: 'inconclusive',
  reasons: [UNFINISHED.en],
  conditions: [{ name: 'complete', variant: null, verdict: 'inconclusive', message: UNFINISHED }],
  baseline: [],
};

/** A run as the API, exports and webhooks show it. */
export async function presentRun({ store, config }: Workspace, run: RunRow): Promise<Run> {
  const { id, number, status, description, scheduleId, rejudgeOf, isArchived, mode, lang, grading, manifest } = run;
  const { concurrency, budgetUsd, createdAt, startedAt, finishedAt, waitingUntil } = run;
  const suite = await store.suites.get(run.suiteId);
  const preset = await store.presets.byId(run.presetId);
  const { variants, gate } = run.summary ?? { variants: await progressOf(store, run), gate: OPEN_GATE };
  const counts = totalCounts(variants);
  const { uiUrl, namespace } = config.temporal;
  return {
    id,
    suite: suite.slug,
    number,
    status,
    stopReason: await stopReasonOf(config, run),
    waitingUntil: status === 'running' && waitingUntil && Date.parse(waitingUntil) > Date.now() ? waitingUntil : null,
    description,
    preset: preset?.name ?? run.presetName,
    scheduleId,
    rejudgeOf,
    isBaseline: id === suite.baselineRunId || id === preset?.baselineRunId,
    isArchived,
    usesOfflineModel: manifest.variants.some(({ model }) => model?.api === OFFLINE),
    mode,
    lang,
    grading,
    samples: manifest.samples,
    concurrency,
    budgetUsd,
    counts,
    passRate: counts.passed / counts.planned,
    gate,
    cost: {
      agentUsd: run.isAgentCostKnown ? rounded(run.agentUsd) : null,
      judgeUsd: run.isJudgeCostKnown ? rounded(run.judgeUsd) : null,
    },
    variants,
    temporalUrl: uiUrl ? `${uiUrl}/namespaces/${namespace}/workflows/${id}` : null,
    createdAt,
    startedAt,
    finishedAt,
  };
}

async function stopReasonOf(config: Config, { status, stopReason }: RunRow): Promise<StopReason | null> {
  if (status === 'paused' || status === 'failed') return stopReason;
  const message = ACTIVE_STATUSES.includes(status) ? await diskFault(config) : null;
  return message && { code: 'outage', message };
}

/** Counts alone, which are cheap enough to follow live. The statistics come when the run stops. */
async function progressOf(store: Store, { id, manifest, plannedPerVariant }: RunRow): Promise<VariantSummary[]> {
  const tally = await store.results.tally(id);
  return manifest.variants.map(({ label }, index) => {
    const counts = noCounts(plannedPerVariant);
    for (const { variant, outcome, count } of tally) if (variant === index) counts[COUNT_OF[outcome]] = count;
    const passRate = counts.passed / counts.planned;
    return {
      label,
      counts,
      passRate,
      interval: [0, 1],
      passPowK: [],
      flakyCases: [],
      meanScores: null,
      agentUsd: null,
      latencyMs: null,
      tags: [],
    };
  });
}

export function totalCounts(variants: VariantSummary[]): Counts {
  const total = noCounts(0);
  for (const { counts } of variants)
    for (const key of Object.keys(total) as (keyof Counts)[]) total[key] += counts[key];
  return total;
}

function noCounts(planned: number): Counts {
  return { planned, passed: 0, failed: 0, errored: 0, unscored: 0, cancelled: 0 };
}

/** Drops the noise that adding up many small floats leaves. */
function rounded(usd: number): number {
  return Number(usd.toFixed(10));
}
