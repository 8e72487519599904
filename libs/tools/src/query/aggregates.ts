import type { Aggregate } from '@pxchat/contracts';
import type { Value } from './basics';

/** Takes a group's values one by one. Empty cells are never added, as in SQL. */
export interface Accumulator {
  add(value: string | number): void;
  result(): Value;
}

/** Neumaier's compensated sum, shown to 15 digits: ten times 0.1 is 1. */
function sum(finish: (total: number, count: number) => number): Accumulator {
  let total = 0;
  let lost = 0;
  let count = 0;
  return {
    add(value) {
      const term = Number(value);
      const next = total + term;
      lost += Math.abs(total) >= Math.abs(term) ? total - next + term : term - next + total;
      total = next;
      count++;
    },
    result() {
      if (!count) return null;
      const exact = finish(total + lost, count);
      return Number.isInteger(exact) ? exact : Number(exact.toPrecision(15));
    },
  };
}

function extreme(beats: (value: string | number, best: string | number) => boolean): Accumulator {
  let best: Value = null;
  return {
    add(value) {
      if (best === null || beats(value, best)) best = value;
    },
    result: () => best,
  };
}

export const ACCUMULATORS: Record<Aggregate, () => Accumulator> = {
  count() {
    let count = 0;
    return { add: () => count++, result: () => count };
  },
  count_distinct() {
    const seen = new Set<Value>();
    return { add: (value) => seen.add(value), result: () => seen.size };
  },
  sum: () => sum((total) => total),
  average: () => sum((total, count) => total / count),
  min: () => extreme((value, best) => value < best),
  max: () => extreme((value, best) => value > best),
};
