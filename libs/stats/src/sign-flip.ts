import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { sum, sumBy } from 'es-toolkit';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { mcnemar } from './mcnemar';

/** Differences are sums of fractions such as 1/3, so values this close are one value. */
const TOLERANCE = 1e-8;
const MAX_EXACT_STEPS = 200_000;
const DRAWS = 19_999;
const MAX_DRAWN_GROUPS = 128;
const SEED = 0x5eed;

/** Differences of one magnitude. Only how many of them are positive matters, and that is binomial. */
interface Group {
  magnitude: number;
  count: number;
}

/**
 * The two-sided p-value of the sign-flip test: how often random signs on the clusters' differences give a sum as far
 * from zero as theirs. It is exact where that is quick, else drawn from a fixed seed; the order never matters.
 */
export function signFlip(differences: readonly number[]): number {
  const changes = differences.filter((difference) => Math.abs(difference) > TOLERANCE);
  const groups = groupByMagnitude(changes);
  if (groups.length <= 1) {
    const gains = changes.filter((change) => change > 0).length;
    return mcnemar(gains, changes.length - gains);
  }
  const reach = Math.abs(sum(changes)) * (1 - TOLERANCE) - TOLERANCE;
  if (reach <= 0) return 1;
  return exactTail(groups, reach) ?? drawnTail(groups, reach);
}

/** The groups, those that add most variance first. */
function groupByMagnitude(changes: readonly number[]): Group[] {
  const groups: Group[] = [];
  for (const magnitude of Float64Array.from(changes, Math.abs).sort()) {
    const last = groups.at(-1);
    if (last && magnitude - last.magnitude <= TOLERANCE) last.count++;
    else groups.push({ magnitude, count: 1 });
  }
  return groups.sort((a, b) => varianceOf(b) - varianceOf(a));
}

function varianceOf({ magnitude, count }: Group): number {
  return count * magnitude ** 2;
}

function sumOf({ magnitude, count }: Group, positives: number): number {
  return magnitude * (2 * positives - count);
}

/** The chances of 0, 1, … `count` positive signs. Worked in logarithms, since 2^−count underflows. */
function chancesOf({ count }: Group): number[] {
  const chances: number[] = [];
  let logChance = -count * Math.LN2;
  for (let positives = 0; positives <= count; positives++) {
    chances.push(Math.exp(logChance));
    logChance += Math.log((count - positives) / (positives + 1));
  }
  return chances;
}

/** Convolves the groups' distributions; null if that takes too many steps. */
function exactTail(groups: readonly Group[], reach: number): number | null {
  let sums = [{ value: 0, chance: 1 }];
  let steps = 0;
  for (const group of groups) {
    steps += sums.length * (group.count + 1);
    if (steps > MAX_EXACT_STEPS) return null;
    const next = new Map<number, { value: number; chance: number }>();
    for (const [positives, groupChance] of chancesOf(group).entries()) {
      for (const earlier of sums) {
        const value = earlier.value + sumOf(group, positives);
        const chance = earlier.chance * groupChance;
        const key = Math.round(value / TOLERANCE);
        const known = next.get(key);
        if (known) known.chance += chance;
        else next.set(key, { value, chance });
      }
    }
    sums = [...next.values()];
  }
  const tail = sumBy(sums, ({ value, chance }) => (Math.abs(value) >= reach ? chance : 0));
  return Math.min(1, tail);
}

/**
 * A draw takes one number per group, not one per cluster. Groups past the heaviest are each under 1% of the variance,
 * and are drawn together as one normal term, which bounds the work.
 */
function drawnTail(groups: readonly Group[], reach: number): number {
  const generator = xoroshiro128plus(SEED);
  const restSpread = Math.sqrt(sumBy(groups.slice(MAX_DRAWN_GROUPS), varianceOf));
  const drawn = groups.slice(0, MAX_DRAWN_GROUPS).map((group) => {
    let below = 0;
    return { group, cumulative: chancesOf(group).map((chance) => (below += chance)) };
  });
  // The observed signs count as one draw, which keeps the test valid and the p-value above zero.
  let asFar = 1;
  for (let draw = 0; draw < DRAWS; draw++) {
    let value = restSpread === 0 ? 0 : normalQuantile(uniformFloat64(generator), 0, restSpread);
    for (const { group, cumulative } of drawn) value += sumOf(group, firstAbove(cumulative, uniformFloat64(generator)));
    if (Math.abs(value) >= reach) asFar++;
  }
  return asFar / (DRAWS + 1);
}

function firstAbove(ascending: readonly number[], value: number): number {
  let low = 0;
  let high = ascending.length - 1;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ascending[middle] ?? 1) > value) high = middle;
    else low = middle + 1;
  }
  return low;
}
