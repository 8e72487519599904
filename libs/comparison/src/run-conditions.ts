import { type Counts, type GateCondition, type Message, say } from '@pxchat/contracts';
import { bestRateOf, type CaseTally, keysOf, missingOf, passRateOf } from './tally';
import { counted, joinWords, listKeys, percent } from './wording';

/** A condition of the gate, before it is told which variant it is about. */
export type Condition = Omit<GateCondition, 'variant'>;

/** Above the rounding error of a mean over a million cases, and far below one result's share of it. */
const ROUNDING = 1e-10;

export function exceeds(value: number, limit: number): boolean {
  return value > limit + ROUNDING;
}

/** The `name` condition, as a function from its verdict and its two sentences. */
export function condition(
  name: Condition['name'],
): (verdict: Condition['verdict'], en: string, ja: string) => Condition {
  return (verdict, en, ja) => ({ name, verdict, message: say(en, ja) });
}

/** null where there are no results to have a rate. */
export function passRateCondition(counts: Counts, minimum: number): Condition | null {
  if (counts.planned === 0) return null;
  const is = condition('passRate');
  const rate = percent(passRateOf(counts), minimum);
  const en = `The pass rate is ${rate} (${counts.passed} of ${counts.planned})`;
  const ja = `合格率は${rate}（${counts.planned}件中${counts.passed}件）で、`;
  const needed = percent(minimum);
  if (!exceeds(minimum, passRateOf(counts))) {
    return is('pass', `${en}, which meets the required ${needed}.`, `${ja}必要な${needed}を満たしています。`);
  }
  if (missingOf(counts) === 0) {
    return is('fail', `${en}, below the required ${needed}.`, `${ja}必要な${needed}を下回っています。`);
  }
  if (exceeds(minimum, bestRateOf(counts))) {
    return is(
      'fail',
      `${en}, and would stay below the required ${needed} even if every result with no verdict passed.`,
      `${ja}判定のない結果がすべて合格でも、必要な${needed}に届きません。`,
    );
  }
  return is(
    'inconclusive',
    `${en}; whether it reaches the required ${needed} depends on the results with no verdict.`,
    `${ja}必要な${needed}に届くかどうかは、判定のない結果しだいです。`,
  );
}

/** null where the run has no release-critical case. */
export function criticalCondition(cases: readonly CaseTally[]): Condition | null {
  const is = condition('critical');
  const critical = cases.filter(({ isReleaseCritical }) => isReleaseCritical);
  if (critical.length === 0) return null;
  const failed = critical.filter(({ counts }) => counts.failed > 0);
  if (failed.length > 0) {
    const keys = listKeys(keysOf(failed));
    return is(
      'fail',
      `${counted(failed.length, 'release-critical case')} failed: ${keys.en}.`,
      `リリース必須のケース${failed.length}件が不合格です：${keys.ja}。`,
    );
  }
  const open = critical.filter(({ counts }) => missingOf(counts) > 0);
  if (open.length > 0) {
    const keys = listKeys(keysOf(open));
    return is(
      'inconclusive',
      `A verdict is missing in ${counted(open.length, 'release-critical case')}: ${keys.en}.`,
      `リリース必須のケース${open.length}件に判定のない結果があります：${keys.ja}。`,
    );
  }
  return is(
    'pass',
    `Every release-critical case in the run passed (${critical.length}).`,
    `ラン内のリリース必須のケース（${critical.length}件）はすべて合格です。`,
  );
}

export function leftOutCondition(caseKeys: readonly string[]): Condition {
  const keys = listKeys(caseKeys);
  return condition('critical')(
    'pass',
    `This run left out ${counted(caseKeys.length, 'release-critical case')}: ${keys.en}.`,
    `リリース必須のケース${caseKeys.length}件が、このランに含まれていません：${keys.ja}。`,
  );
}

export function completeCondition(counts: Counts): Condition {
  const is = condition('complete');
  if (counts.planned === 0) return is('inconclusive', 'There are no results.', '結果がありません。');
  const missing = missingOf(counts);
  if (missing === 0) return is('pass', 'Every result has a verdict.', 'すべての結果に判定があります。');
  const { errored, unscored, cancelled } = counts;
  const kinds: [number, Message][] = [
    [errored, say('errored', 'エラー')],
    [unscored, say('unscored', '未採点')],
    [cancelled, say('cancelled', 'キャンセル')],
    [missing - errored - unscored - cancelled, say('not finished', '未完了')],
  ];
  const causes = joinWords(
    kinds.filter(([count]) => count > 0).map(([count, { en, ja }]) => say(`${count} ${en}`, `${ja}${count}件`)),
  );
  return is(
    'inconclusive',
    `There is no verdict for ${missing} of ${counted(counts.planned, 'result')}: ${causes.en}.`,
    `${counts.planned}件中${missing}件の結果に判定がありません（${causes.ja}）。`,
  );
}
