import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { clamp, sumBy } from 'es-toolkit';
import { caseCount, type Cluster, meanOf, typicalSize } from './clusters';
import { ALPHA, Z } from './level';

export type Interval = [low: number, high: number];

/** Wilson's 95% interval of a rate over independent trials. */
export function wilson(successes: number, trials: number): Interval {
  if (trials === 0) return [0, 1];
  const rate = successes / trials;
  return [wilsonLow(rate, trials), 1 - wilsonLow(1 - rate, trials)];
}

/**
 * The continuity-corrected Wilson interval on the effective n = (Σm)² ÷ Σm². It holds even if the cases of a cluster,
 * and the samples of a case, always agree.
 */
export function clusteredWilson(clusters: readonly Cluster[]): Interval {
  if (clusters.length === 0) return [0, 1];
  const rate = meanOf(clusters);
  const n = caseCount(clusters) / typicalSize(clusters);
  const correction = 1 / (2 * n);
  return [wilsonLow(rate - correction, n), 1 - wilsonLow(1 - rate - correction, n)];
}

/** The Bonett–Price 95% interval of (gains − losses) ÷ pairs, for paired yes-or-no outcomes. */
export function bonettPrice(gains: number, losses: number, pairs: number): Interval {
  const n = pairs + 2;
  const difference = (gains - losses) / n;
  const changed = (gains + losses + 2) / n;
  return around(difference, Z * Math.sqrt((changed - difference ** 2) / n));
}

/**
 * The cluster-robust t interval of a mean difference. Two clusters of typical size are added, one all gained and one
 * all lost, so that a run in which little changed does not claim a width of zero.
 */
export function clusteredDifference(clusters: readonly Cluster[]): Interval {
  if (clusters.length === 0) return [-1, 1];
  const added = typicalSize(clusters);
  const all = [...clusters, { size: added, total: added }, { size: added, total: -added }];
  const mean = meanOf(all);
  const freedom = all.length - 1;
  const squares = sumBy(all, ({ size, total }) => (total - mean * size) ** 2);
  const standardError = Math.sqrt((squares * all.length) / freedom) / caseCount(all);
  return around(mean, tQuantile(1 - ALPHA / 2, freedom) * standardError);
}

function wilsonLow(rate: number, n: number): number {
  if (rate <= 0) return 0;
  const spread = Z * Math.sqrt(Z ** 2 + 4 * n * rate * (1 - rate));
  return (2 * n * rate + Z ** 2 - spread) / (2 * (n + Z ** 2));
}

function around(difference: number, margin: number): Interval {
  return [clamp(difference - margin, -1, 1), clamp(difference + margin, -1, 1)];
}
