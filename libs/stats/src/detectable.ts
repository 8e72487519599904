import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { sumBy } from 'es-toolkit';
import { caseCount, type Cluster, typicalSize } from './clusters';
import { MIN_CHANGES, Z } from './level';

const POWER = 0.8;
const Z_SQUARED = (Z + normalQuantile(POWER, 0, 1)) ** 2;

/**
 * About the smallest true difference that the test finds four times in five, given these clusters of differences;
 * null where there are too few for any difference to be significant.
 *
 * A net change of k cases has the variance of the changes that cancel out, plus k × the typical cluster size of its
 * own, so this solves k² = z² (noise + k × size). With no noise, k is eight independent cases.
 */
export function detectableChange(clusters: readonly Cluster[]): number | null {
  if (clusters.length < MIN_CHANGES) return null;
  const squares = (sign: number): number => sumBy(clusters, ({ total }) => Math.max(0, sign * total) ** 2);
  const noise = 2 * Math.min(squares(1), squares(-1));
  const half = (Z_SQUARED * typicalSize(clusters)) / 2;
  return Math.min(1, (half + Math.sqrt(half ** 2 + Z_SQUARED * noise)) / caseCount(clusters));
}
