import {
  DEFAULT_GATE,
  DEFAULT_RUN,
  type FrozenModel,
  isPiSetup,
  type Manifest,
  OFFLINE,
  Refusal,
  type RunFigures,
  type RunRequest,
  type RunSettings,
  say,
  type Today,
} from '@pxchat/contracts';
import type { PresetRow, SuiteRow } from '@pxchat/store';
import { openPromptSet } from '../admission';
import type { Workspace } from '../workspace';
import { type Outline, outlineRun, type Scope } from './conversations';
import { freezeVariants } from './variants';

/** A run that is ready to be checked and stored. Planning changes nothing. */
export interface RunPlan {
  suite: SuiteRow;
  preset: PresetRow | null;
  manifest: Manifest;
  scope: Scope;
  size: Outline['size'];
  baselineFile: RunFigures | null;
  description: string | null;
  concurrency: number;
  budgetUsd: number | null;
  strictCoverage: boolean;
}

export function today(): Today {
  return { date: new Date().toLocaleDateString('sv-SE'), timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone };
}

/** Settles a request against its preset, its suite and the workspace's defaults, and freezes the outcome. */
export async function planRun(workspace: Workspace, suiteSlug: string, request: RunRequest): Promise<RunPlan> {
  const { store } = workspace;
  const suite = await store.suites.get(suiteSlug);
  const preset = request.preset ? await store.presets.get(suite.id, request.preset) : null;
  const promptSet = await openPromptSet(store, suite.id);
  const settings = {
    ...DEFAULT_RUN,
    ...(promptSet && { grading: 'accuracy' as const }),
    ...preset?.settings,
    ...request,
  };
  const { mode, lang, samples, concurrency, strictCoverage, budgetUsd = null, description = null, baseline } = settings;

  const scope = { suiteId: suite.id, selection: settings.selection, mode, repeats: settings.variants.length * samples };
  const { size, criticalLeftOut } = await outlineRun(store, scope);

  const variants = await freezeVariants(
    workspace,
    settings.variants.map((choice) => ({ agent: promptSet?.agentId, ...choice })),
  );
  const manifest: Manifest = {
    variants,
    mode,
    lang,
    samples,
    ...(await freezeGrading(workspace, settings)),
    ...(await workspace.data.pin(variants)),
    gate: { ...DEFAULT_GATE, ...suite.gate, ...preset?.settings.gate, ...request.gate },
    today: today(),
    criticalLeftOut,
    baselineRunId: await baselineRunId(workspace, baseline ?? preset?.baselineRunId ?? suite.baselineRunId ?? 'none'),
    baselineVariant: baseline === 'first-variant' && variants.length > 1 ? (variants[0]?.label ?? null) : null,
  };
  if (budgetUsd !== null) refuseUnpriced(manifest);
  const baselineFile = typeof baseline === 'object' ? baseline : null;
  return { suite, preset, manifest, scope, size, baselineFile, description, concurrency, budgetUsd, strictCoverage };
}

export async function freezeGrading(
  { store, models }: Workspace,
  {
    grading,
    judge: judgeName,
    criteria: criteriaName,
  }: Pick<RunSettings, 'judge' | 'criteria'> & Pick<Manifest, 'grading'>,
): Promise<Pick<Manifest, 'grading' | 'judge' | 'criteria' | 'criteriaName'>> {
  const { name, criteria } = await store.criteria.get(criteriaName);
  const judge =
    grading === 'match' ? null : await models.choose(grading === 'accuracy' ? 'accuracy-judge' : 'judge', judgeName);
  if (judge?.api === OFFLINE) {
    throw new Refusal(
      'invalid',
      say(
        'The offline model cannot judge. Name another judge, or grade with `match`.',
        'offline モデルは採点に使えません。別のモデルを指定するか、match で採点してください。',
      ),
    );
  }
  return { grading, judge, criteria, criteriaName: name };
}

/** A spending cap can hold only where every call has a price. */
export function refuseUnpriced({ variants, judge }: Pick<Manifest, 'variants' | 'judge'>): void {
  const unpriced = [
    ...variants.filter(({ setup }) => !isPiSetup(setup)).map(({ agent }) => agent.name),
    ...[judge, ...variants.map(({ model }) => model)]
      .filter((model): model is FrozenModel => model?.prices === null)
      .map(({ name }) => name),
  ];
  if (unpriced.length === 0) return;
  const names = [...new Set(unpriced)].join(', ');
  throw new Refusal(
    'invalid',
    say(
      `A spending cap needs prices, and there are none for ${names}. Give each model its prices, or run without a cap.`,
      `費用の上限には単価が必要ですが、${names} の単価が不明です。モデルに単価を設定するか、上限なしで実行してください。`,
    ),
  );
}

async function baselineRunId({ store }: Workspace, baseline: string | RunFigures): Promise<string | null> {
  if (typeof baseline === 'object') return baseline.runId;
  return baseline === 'none' || baseline === 'first-variant' ? null : (await store.runs.get(baseline)).id;
}
