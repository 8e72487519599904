import { type Comparison, type Manifest, type Message, say } from '@pxchat/contracts';
import { isEqual, isPlainObject } from 'es-toolkit';
import { type RunVariant, variantOf } from './tally';
import { joinWords } from './wording';

/** What must be equal for two runs' verdicts to mean the same. */
const YARDSTICKS: { name: Message; of: (manifest: Manifest) => unknown; isGrader?: true }[] = [
  { name: say('language', '言語'), of: ({ lang }) => lang },
  { name: say('mode', 'モード'), of: ({ mode }) => mode },
  { name: say('grading', '採点方法'), of: ({ grading }) => grading, isGrader: true },
  { name: say('judge', 'ジャッジ'), of: judgeOf, isGrader: true },
  { name: say('criteria', '基準'), of: ({ criteria }) => criteria, isGrader: true },
];

/** They differ between workspaces, and decide nothing. */
const ID_PATHS = new Set(['variant.agent.id', 'variant.agent.branch.id', 'variant.model.id', 'judge.id']);

/** Why two runs are not comparable, and what to do; null if they are. */
export function obstacleBetween(base: Manifest, candidate: Manifest): Message | null {
  const differing = YARDSTICKS.filter(({ of }) => changesBetween(of(base), of(candidate), '').length > 0);
  if (differing.length === 0) return null;
  const names = joinWords(differing.map(({ name }) => name));
  const remedy = differing.every(({ isGrader }) => isGrader)
    ? say('Re-judge one of them with the other’s grader.', '一方をもう一方と同じ採点設定で再判定してください。')
    : say('Run both with the same settings.', '両方を同じ設定で実行してください。');
  return say(`The runs differ in ${names.en}. ${remedy.en}`, `2つのランは${names.ja}が異なります。${remedy.ja}`);
}

export function manifestChanges(base: RunVariant, candidate: RunVariant): Comparison['manifestChanges'] {
  return changesBetween(settingsOf(base), settingsOf(candidate), '').filter(({ path }) => !ID_PATHS.has(path));
}

/** A judge's name, address, prices and deadline change no verdict. */
function judgeOf({ grading, judge }: Manifest): unknown {
  if (grading === 'match' || judge === null) return null;
  const { timeoutMs, ...parameters } = judge.parameters;
  return { model: judge.model, parameters };
}

function settingsOf(side: RunVariant): unknown {
  const { variants, baselineRunId, baselineVariant, criticalLeftOut, ...shared } = side.figures.manifest;
  return { variant: variantOf(side), ...shared };
}

/** A field that is left out equals one that is null: a manifest may have been through a file. */
function changesBetween(base: unknown, candidate: unknown, path: string): Comparison['manifestChanges'] {
  if (!isPlainObject(base) || !isPlainObject(candidate)) {
    const change = { path, base: base ?? null, candidate: candidate ?? null };
    return isEqual(change.base, change.candidate) ? [] : [change];
  }
  const before = new Map(Object.entries(base));
  const after = new Map(Object.entries(candidate));
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((key) =>
    changesBetween(before.get(key), after.get(key), path === '' ? key : `${path}.${key}`),
  );
}
