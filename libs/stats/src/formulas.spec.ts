import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import {
  ALPHA,
  bonettPrice,
  clusteredDifference,
  clusteredWilson,
  cohensKappa,
  detectableChange,
  mcnemar,
  MIN_CHANGES,
  passPowK,
  signFlip,
  wilson,
} from './index';

const times = <T>(count: number, value: T): T[] => Array<T>(count).fill(value);
const near = (...values: number[]): unknown[] => values.map((value) => expect.closeTo(value, 4));

describe('intervals', () => {
  it.each([
    [9, 12, 0.4677, 0.9111],
    [20, 20, 0.8389, 1],
    [80, 100, 0.7112, 0.8666],
  ])('gives Wilson’s for %i of %i', (successes, trials, low, high) => {
    expect(wilson(successes, trials)).toEqual(near(low, high));
  });

  it('ends exactly at 0 or 1 where nothing or everything passed', () => {
    expect([wilson(0, 7)[0], wilson(7, 7)[1]]).toEqual([0, 1]);
    expect(clusteredWilson(times(7, { size: 3, total: 3 }))[1]).toBe(1);
  });

  it('claims nothing with no data', () => {
    expect([wilson(0, 0), clusteredWilson([])]).toEqual(times(2, [0, 1]));
    expect([bonettPrice(0, 0, 0), clusteredDifference([])]).toEqual(times(2, [-1, 1]));
  });

  it('weighs unequal clusters by the effective n', () => {
    // (4 + 1 + 1 + 1 + 1)² ÷ (16 + 4) = 3.2, and the rate is one half; Newcombe’s closed form gives these ends.
    const clusters = [{ size: 4, total: 4 }, ...times(4, { size: 1, total: 0 })];
    expect(clusteredWilson(clusters)).toEqual(near(0.06797, 0.93203));
  });

  it('gives Bonett–Price’s, by adding one gain and one loss', () => {
    // 8 ÷ 102 ± 1.96 × √((14 ÷ 102 − (8 ÷ 102)²) ÷ 102)
    expect(bonettPrice(10, 2, 100)).toEqual(near(0.00816, 0.1487));
  });

  it('never has a width of zero where nothing changed', () => {
    expect(bonettPrice(0, 0, 12)[1]).toBeGreaterThan(0.15);
    expect(clusteredDifference(times(12, { size: 1, total: 0 }))[1]).toBeGreaterThan(0.15);
  });
});

describe('tests', () => {
  it.each([
    [1, 3, 0.625],
    [0, 6, 0.03125],
    [2, 10, 0.03857],
    [0, 0, 1],
    [5, 5, 1],
  ])('gives the exact McNemar p for %i and %i flips', (gains, losses, p) => {
    expect(mcnemar(gains, losses)).toBeCloseTo(p, 5);
    expect(signFlip([...times(gains, 1), ...times(losses, -1), 0, 0])).toBeCloseTo(p, 5);
  });

  it('never decides on fewer than six changes, however large', async () => {
    expect(MIN_CHANGES).toBe(6);
    const changes = fc.array(fc.double({ min: -50, max: 50, noNaN: true }), { maxLength: 5 });
    await fc.assert(
      fc.property(changes, (differences) => signFlip([...differences, ...times(50, 0)]) > ALPHA),
      { seed: 1 },
    );
  });

  it('takes sums of thirds that differ only by rounding as ties', () => {
    expect(signFlip([1 - 2 / 3, 1 / 3, 2 / 3 - 1 / 3, 2 / 3, -(1 - 1 / 3), 1])).toBeCloseTo(
      signFlip([1, 1, 1, 2, -2, 3]),
      12,
    );
    expect(signFlip([0.1, 0.2, -0.3])).toBe(1);
  });

  it('gives one p whatever the order and direction of the clusters', async () => {
    const differences = fc.array(fc.integer({ min: -40, max: 40 }), { maxLength: 200, size: 'max' });
    await fc.assert(
      fc.property(differences, (values) => signFlip(values) === signFlip(values.map((value) => -value).reverse())),
      { seed: 2, numRuns: 10 },
    );
  });

  it.each([3, 100_000])('meets the normal limit on 100,000 clusters of %i magnitudes', (magnitudes) => {
    const sizes = Array.from({ length: 100_000 }, (_, index) => 1 + (index % magnitudes) / magnitudes);
    const target = 1.96 * Math.sqrt(sizes.reduce((total, size) => total + size ** 2, 0));
    let total = 0;
    const differences = sizes.map((size) => {
      const difference = total < target ? size : -size;
      total += difference;
      return difference;
    });
    expect(Math.abs(signFlip(differences) - 0.05)).toBeLessThan(0.005);
  });

  it('does not let one huge scenario decide among many small changes', () => {
    const small = Array.from({ length: 2000 }, (_, index) => (index % 2 === 0 ? 1 : -1) * (1 + (index >> 1) / 1000));
    expect(Math.abs(signFlip([10_000, ...small]) - 0.5)).toBeLessThan(0.02);
  });
});

describe('pass^k', () => {
  it('is the chance that k samples drawn without replacement all pass', () => {
    const cases = [3, 2, 0].map((passed) => ({ passed, samples: 3 }));
    expect(passPowK(cases)).toEqual(near(5 / 9, 4 / 9, 1 / 3));
  });

  it('is empty with no cases', () => {
    expect(passPowK([])).toEqual([]);
  });
});

describe('Cohen’s kappa', () => {
  it('is undefined where chance alone agrees fully', () => {
    expect([cohensKappa([]), cohensKappa(times(5, ['pass', 'pass'] as const))]).toEqual([null, null]);
  });

  it('is zero for a rater who always says the same', () => {
    expect(cohensKappa([...times(9, ['pass', 'pass'] as const), ['pass', 'fail']])).toBe(0);
  });
});

describe('the detectable change', () => {
  const steady = (count: number, size = 1) => times(count, { size, total: 0 });

  it('does not exist below six clusters', () => {
    expect([detectableChange(steady(5, 20)), detectableChange(steady(6))]).toEqual([null, 1]);
  });

  it('is about eight cases where nothing else changes, and more among noise or in scenarios', () => {
    const noisy = [...steady(80), ...times(10, { size: 1, total: 1 }), ...times(10, { size: 1, total: -1 })];
    expect(detectableChange(steady(100))).toBeCloseTo(0.078, 3);
    expect(detectableChange(noisy)).toBeCloseTo(0.171, 3);
    expect(detectableChange(steady(25, 4))).toBeCloseTo(0.314, 3);
  });
});
