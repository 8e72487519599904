import type { Counts } from '@pxchat/contracts';
import { addOutcome, bestRateOf, type CaseTally, keysOf, noCounts, passRateOf } from './tally';

/** One case on both sides. Differences are the candidate's rate minus the base's. */
export interface Pair {
  base: CaseTally;
  candidate: CaseTally;
  cluster: string | null;
  /** The difference among the samples that have a verdict; 0 where a side has none. */
  judged: number;
  /** The least and the most that the difference could be, once the missing verdicts are known. */
  least: number;
  most: number;
}

export interface Pairing {
  pairs: Pair[];
  added: string[];
  removed: string[];
  edited: string[];
}

/**
 * Pairs cases of equal content, one to one: first those that kept their key, then the rest in order of key, so that
 * renaming or renumbering cases loses no pair.
 */
export function pairCases(base: readonly CaseTally[], candidate: readonly CaseTally[]): Pairing {
  const unpaired = new Map(base.map((tally) => [tally.caseKey, tally]));
  const pairs: Pair[] = [];
  const take = (from: CaseTally | undefined, to: CaseTally): boolean => {
    if (from?.contentHash !== to.contentHash) return false;
    unpaired.delete(from.caseKey);
    pairs.push(pairOf(from, to));
    return true;
  };

  const rekeyed = candidate.filter((tally) => !take(unpaired.get(tally.caseKey), tally));
  const byContent = new Map<string, CaseTally[]>();
  for (const tally of [...unpaired.values()].reverse()) {
    const stack = byContent.get(tally.contentHash) ?? [];
    byContent.set(tally.contentHash, stack);
    stack.push(tally);
  }
  const newKeys = keysOf(rekeyed.filter((tally) => !take(byContent.get(tally.contentHash)?.pop(), tally)));

  const edited = new Set(newKeys.filter((key) => unpaired.has(key)));
  return {
    pairs,
    added: newKeys.filter((key) => !edited.has(key)),
    removed: [...unpaired.keys()].filter((key) => !edited.has(key)),
    edited: [...edited],
  };
}

/**
 * The pairs with equally many samples on both sides. The sign-flip test needs that: against one sample, ten samples of
 * the same good agent lose a little in most cases and gain a lot in a few, which it would take for `worse`. The samples
 * that are kept rotate from cluster to cluster, and are the same conversations for all turns of a scenario.
 */
export function withEvenSamples(pairs: readonly Pair[]): Pair[] {
  const offsets = new Map<string | number, number>();
  return pairs.map((pair, index) => {
    const { base, candidate, cluster } = pair;
    if (base.counts.planned === candidate.counts.planned) return pair;
    const offset = offsets.get(cluster ?? index) ?? offsets.size;
    offsets.set(cluster ?? index, offset);
    const kept = Math.min(base.counts.planned, candidate.counts.planned);
    return pairOf(keepSamples(base, kept, offset), keepSamples(candidate, kept, offset));
  });
}

/** The candidate passes less often, whatever the missing verdicts are. */
export function isRegression({ most }: Pair): boolean {
  return most < 0;
}

export function isImprovement({ least }: Pair): boolean {
  return least > 0;
}

export function lacksVerdict({ least, most }: Pair): boolean {
  return least < most;
}

function pairOf(base: CaseTally, candidate: CaseTally): Pair {
  const before = judgedRateOf(base.counts);
  const after = judgedRateOf(candidate.counts);
  return {
    base,
    candidate,
    cluster: candidate.cluster ?? base.cluster,
    judged: before === null || after === null ? 0 : after - before,
    least: passRateOf(candidate.counts) - bestRateOf(base.counts),
    most: bestRateOf(candidate.counts) - passRateOf(base.counts),
  };
}

function keepSamples(tally: CaseTally, kept: number, offset: number): CaseTally {
  const samples = tally.samples
    .toSorted((a, b) => a.sample - b.sample)
    .filter((_, index, all) => (index + offset) % all.length < kept);
  const counts = noCounts();
  for (const { outcome } of samples) addOutcome(counts, outcome);
  return { ...tally, counts, samples };
}

function judgedRateOf({ passed, failed }: Counts): number | null {
  return passed + failed === 0 ? null : passed / (passed + failed);
}
