import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { clusteredDifference, clusteredWilson, cohensKappa, mcnemar, signFlip, wilson } from './index';

interface Reference {
  rates: { k: number; n: number; wilson: number[]; corrected: number[] }[];
  flips: { gains: number; losses: number; p: number }[];
  clustered: { sizes: number[]; thirds: number[]; p: number; interval: number[] }[];
  ratings: { table: number[][]; kappa: number }[];
}

const reference: Reference = JSON.parse(readFileSync(new URL('../fixtures/reference.json', import.meta.url), 'utf8'));
const near = (values: number[]): unknown[] => values.map((value) => expect.closeTo(value, 9));

describe('on random tables, agrees with SciPy and statsmodels about', () => {
  it('Wilson intervals', () => {
    for (const row of reference.rates) expect(wilson(row.k, row.n)).toEqual(near(row.wilson));
  });

  it('continuity-corrected Wilson intervals, with each cluster counted once', () => {
    for (const { k, n, corrected } of reference.rates) {
      const clusters = Array.from({ length: n }, (_, index) => ({ size: 3, total: index < k ? 3 : 0 }));
      expect(clusteredWilson(clusters)).toEqual(near(corrected));
    }
  });

  it('the exact McNemar test', () => {
    for (const { gains, losses, p } of reference.flips) expect(mcnemar(gains, losses) / p).toBeCloseTo(1, 8);
  });

  it('the exact sign-flip test', () => {
    for (const { thirds, p } of reference.clustered) expect(signFlip(thirds.map((x) => x / 3))).toBeCloseTo(p, 10);
  });

  it('cluster-robust t intervals', () => {
    for (const { sizes, thirds, interval } of reference.clustered) {
      const clusters = sizes.map((size, index) => ({ size, total: Number(thirds[index]) / 3 }));
      expect(clusteredDifference(clusters)).toEqual(near(interval));
    }
  });

  it('Cohen’s kappa', () => {
    for (const { table, kappa } of reference.ratings) {
      const ratings = table.flatMap((row, first) =>
        row.flatMap((count, second) => Array.from({ length: count }, () => [first, second] as const)),
      );
      expect(cohensKappa(ratings)).toBeCloseTo(kappa, 10);
    }
  });
});
