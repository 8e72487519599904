import binomialCdf from '@stdlib/stats-base-dists-binomial-cdf';

/** The two-sided p-value of the exact McNemar test, from the pairs that changed in each direction. */
export function mcnemar(gains: number, losses: number): number {
  if (Math.abs(gains - losses) <= 1) return 1;
  return 2 * binomialCdf(Math.min(gains, losses), gains + losses, 0.5);
}
