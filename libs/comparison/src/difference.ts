import type { Comparison } from '@pxchat/contracts';
import { ALPHA, bonettPrice, clusteredDifference, detectableChange, signFlip } from '@pxchat/stats';
import { sum, sumBy } from 'es-toolkit';
import { lacksVerdict, type Pair, withEvenSamples } from './pairing';
import { clustersOf, passRateOf } from './tally';

export interface TestResult {
  pValue: number;
  verdict: Comparison['verdict'];
}

export interface Difference extends Pick<Comparison, 'passRateDelta' | 'interval' | 'test' | 'detectableDelta'> {
  /** The test on the verdicts that exist. */
  judged: TestResult;
  /**
   * The test with every missing verdict against the candidate, and with every one for it. Raising a difference never
   * moves the test towards `worse`, so these two bound every other way in which the verdicts could fall.
   */
  atWorst: TestResult;
  atBest: TestResult;
}

export function meanOver(pairs: readonly Pair[], valueOf: (pair: Pair) => number): number {
  return pairs.length === 0 ? 0 : sumBy(pairs, valueOf) / pairs.length;
}

/** The paired statistics. The difference and its interval are of passed ÷ planned, as every pass rate is. */
export function differenceOf(pairs: readonly Pair[]): Difference {
  const delta = ({ base, candidate }: Pair): number => passRateOf(candidate.counts) - passRateOf(base.counts);
  const clusters = clustersOf(pairs, delta);
  const isIndependent =
    clusters.length === pairs.length &&
    pairs.every(({ base, candidate }) => base.counts.planned === 1 && candidate.counts.planned === 1);
  const count = (change: number): number => clusters.filter(({ total }) => total === change).length;

  const tested = withEvenSamples(pairs);
  const isComplete = !tested.some(lacksVerdict);
  const judged = testOf(tested, (pair) => pair.judged);
  return {
    passRateDelta: meanOver(pairs, delta),
    interval: isIndependent ? bonettPrice(count(1), count(-1), pairs.length) : clusteredDifference(clusters),
    test: isIndependent ? 'mcnemar' : 'sign-flip',
    detectableDelta: detectableChange(clustersOf(tested, (pair) => pair.judged)),
    judged,
    atWorst: isComplete ? judged : testOf(tested, (pair) => pair.least),
    atBest: isComplete ? judged : testOf(tested, (pair) => pair.most),
  };
}

/** On independent cases with one sample every change is ±1, and the sign-flip test is the exact McNemar test. */
function testOf(pairs: readonly Pair[], valueOf: (pair: Pair) => number): TestResult {
  const totals = clustersOf(pairs, valueOf).map(({ total }) => total);
  const pValue = signFlip(totals);
  if (pValue > ALPHA) return { pValue, verdict: 'inconclusive' };
  return { pValue, verdict: sum(totals) > 0 ? 'better' : 'worse' };
}
