import type { Gate } from '@pxchat/contracts';
import { type Difference, differenceOf, meanOver } from './difference';
import { obstacleBetween } from './manifests';
import { isRegression, type Pair, pairCases } from './pairing';
import { type Condition, condition, exceeds } from './run-conditions';
import {
  type CaseTally,
  keysOf,
  passRateOf,
  resultsOf,
  reviewedOutcome,
  type RunVariant,
  tallyCases,
  variantOf,
} from './tally';
import { counted, listKeys, points, pText } from './wording';

export interface BaselineCheck {
  conditions: Condition[];
  /** The figures that the conditions rest on; null where there were none to use. */
  used: Gate['baseline'][number] | null;
}

/** Stands in for the baseline's conditions where they cannot be checked. */
export function unchecked(verdict: Condition['verdict'], en: string, ja: string): BaselineCheck {
  return { conditions: [condition('baseline')(verdict, en, ja)], used: null };
}

/**
 * Holds a variant's cases against the same cases of the baseline, so that adding hard cases is no drop and removing
 * them hides none. A verdict that the baseline lacks is as unknown as one that the run lacks.
 */
export function checkBaseline(base: RunVariant, candidate: RunVariant, cases: readonly CaseTally[]): BaselineCheck {
  const obstacle = obstacleBetween(base.figures.manifest, candidate.figures.manifest);
  if (obstacle) {
    return unchecked(
      'inconclusive',
      `The baseline is not comparable. ${obstacle.en}`,
      `基準ランと比較できません。${obstacle.ja}`,
    );
  }
  const { pairs } = pairCases(tallyCases(resultsOf(base), reviewedOutcome), cases);
  if (pairs.length === 0) {
    return unchecked(
      'inconclusive',
      'The baseline has no case with the same content as one in this run. Choose another baseline, or none.',
      '基準ランに、このランと内容が同じケースがありません。別の基準ランを選ぶか、基準ランなしで実行してください。',
    );
  }
  const { maxDrop, notSignificantlyWorse, maxRegressions } = candidate.figures.manifest.gate;
  const difference = differenceOf(pairs);
  const conditions = [
    maxDrop === null ? null : dropCondition(pairs, maxDrop),
    notSignificantlyWorse ? significanceCondition(difference) : null,
    maxRegressions === null ? null : regressionsCondition(pairs, maxRegressions),
  ];
  return {
    conditions: conditions.filter((checked) => checked !== null),
    used: {
      runId: base.figures.runId,
      variant: variantOf(candidate).label,
      baselineVariant: variantOf(base).label,
      pairs: pairs.length,
      passRate: meanOver(pairs, (pair) => passRateOf(pair.base.counts)),
      passRateDelta: difference.passRateDelta,
      pValue: difference.judged.pValue,
      regressions: pairs.filter(isRegression).length,
    },
  };
}

function dropCondition(pairs: readonly Pair[], maxDrop: number): Condition {
  const is = condition('drop');
  const smallest = -meanOver(pairs, (pair) => pair.most);
  const largest = -meanOver(pairs, (pair) => pair.least);
  const allowed = points(maxDrop);
  const en = `On the ${counted(pairs.length, 'case')} shared with the baseline, the pass rate`;
  const ja = `基準ランと共通の${pairs.length}件のケースで、合格率`;
  const isExact = smallest === largest;
  if (exceeds(smallest, maxDrop)) {
    const drop = points(smallest, maxDrop);
    return is(
      'fail',
      `${en} fell by ${isExact ? '' : 'at least '}${drop.en}, more than the ${allowed.en} allowed.`,
      `${ja}が${drop.ja}${isExact ? '' : '以上'}下がり、許容範囲の${allowed.ja}を超えています。`,
    );
  }
  if (!exceeds(largest, 0)) return is('pass', `${en} did not fall.`, `${ja}は下がっていません。`);
  const drop = points(largest, maxDrop);
  if (exceeds(largest, maxDrop)) {
    return is(
      'inconclusive',
      `${en} may have fallen by up to ${drop.en}, with ${allowed.en} allowed: it depends on verdicts missing from this run or the baseline.`,
      `${ja}が最大${drop.ja}下がった可能性があります（許容範囲は${allowed.ja}）。このランまたは基準ランの、判定のない結果しだいです。`,
    );
  }
  return is(
    'pass',
    `${en} fell by ${isExact ? '' : 'at most '}${drop.en}, within the ${allowed.en} allowed.`,
    `${ja}の低下は${isExact ? '' : '最大'}${drop.ja}で、許容範囲の${allowed.ja}以内です。`,
  );
}

function significanceCondition({ atBest, atWorst }: Difference): Condition {
  const is = condition('significance');
  if (atBest.verdict === 'worse') {
    const p = pText(atBest.pValue);
    return is(
      'fail',
      `It is significantly worse than the baseline (${p}).`,
      `基準ランより有意に悪化しています（${p}）。`,
    );
  }
  if (atWorst.verdict === 'worse') {
    return is(
      'inconclusive',
      'Whether it is significantly worse than the baseline depends on verdicts missing from this run or the baseline.',
      '基準ランより有意に悪化したかどうかは、このランまたは基準ランの、判定のない結果しだいです。',
    );
  }
  return is('pass', 'It is not significantly worse than the baseline.', '基準ランからの有意な悪化はありません。');
}

function regressionsCondition(pairs: readonly Pair[], limit: number): Condition {
  const is = condition('regressions');
  const regressed = pairs.filter(isRegression).map(({ candidate }) => candidate);
  const en = `${counted(regressed.length, 'case')} regressed from the baseline`;
  const ja = `基準ランから悪化したケースは${regressed.length}件で、`;
  if (regressed.length > limit) {
    const keys = listKeys(keysOf(regressed.sort((a, b) => Number(b.isReleaseCritical) - Number(a.isReleaseCritical))));
    return is(
      'fail',
      `${en}, more than the ${limit} allowed: ${keys.en}.`,
      `${ja}上限の${limit}件を超えています：${keys.ja}。`,
    );
  }
  const possible = pairs.filter(({ least }) => least < 0).length;
  if (possible > limit) {
    return is(
      'inconclusive',
      `${en}, and missing verdicts could make it ${possible}, more than the ${limit} allowed.`,
      `${ja}判定のない結果しだいでは${possible}件になり、上限の${limit}件を超えます。`,
    );
  }
  return is('pass', `${en}, within the ${limit} allowed.`, `${ja}上限の${limit}件以内です。`);
}
