import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';

/** Every test is two-sided at this level, and every interval covers 1 − ALPHA. */
export const ALPHA = 0.05;

export const Z = normalQuantile(1 - ALPHA / 2, 0, 1);

/** The fewest changes that can be significant: k changes in one direction have p = 2 ÷ 2^k. */
export const MIN_CHANGES = Math.ceil(Math.log2(2 / ALPHA));
