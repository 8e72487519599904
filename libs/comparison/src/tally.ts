import {
  COUNT_OF,
  type Counts,
  type Outcome,
  Refusal,
  type ResultFigures,
  type RunFigures,
  say,
  type Variant,
} from '@pxchat/contracts';
import type { Cluster } from '@pxchat/stats';

/** One variant of a run, by its index in the manifest. */
export interface RunVariant {
  figures: RunFigures;
  variant: number;
}

/** The samples of one case under one variant. */
export interface CaseTally extends Pick<ResultFigures, 'caseKey' | 'contentHash' | 'cluster' | 'isReleaseCritical'> {
  counts: Counts;
  samples: { sample: number; outcome: Outcome | null }[];
  reviewedPass: number;
  reviewedFail: number;
}

type OutcomeOf = (result: ResultFigures) => Outcome | null;

export const machineOutcome: OutcomeOf = (result) => result.machineOutcome;
export const reviewedOutcome: OutcomeOf = (result) => result.review ?? result.machineOutcome;

export function variantOf({ figures, variant }: RunVariant): Variant {
  const found = figures.manifest.variants[variant];
  if (found) return found;
  throw new Refusal(
    'invalid',
    say(`Run ${figures.runId} has no such variant.`, `ラン ${figures.runId} に、指定されたバリアントはありません。`),
  );
}

export function resultsOf({ figures, variant }: RunVariant): ResultFigures[] {
  return figures.results.filter((result) => result.variant === variant);
}

export function noCounts(): Counts {
  return { planned: 0, passed: 0, failed: 0, errored: 0, unscored: 0, cancelled: 0 };
}

export function addOutcome(counts: Counts, outcome: Outcome | null): void {
  counts.planned++;
  if (outcome !== null) counts[COUNT_OF[outcome]]++;
}

export function countOutcomes(results: readonly ResultFigures[], outcomeOf: OutcomeOf): Counts {
  const counts = noCounts();
  for (const result of results) addOutcome(counts, outcomeOf(result));
  return counts;
}

export function passRateOf({ passed, planned }: Counts): number {
  return planned === 0 ? 0 : passed / planned;
}

/** Results with no verdict: errored, unscored, cancelled or still to come. */
export function missingOf({ planned, passed, failed }: Counts): number {
  return planned - passed - failed;
}

/** The pass rate had every result with no verdict passed. */
export function bestRateOf({ planned, failed }: Counts): number {
  return (planned - failed) / planned;
}

/** The cases in order of key, so that nothing depends on the order in which results came. */
export function tallyCases(results: readonly ResultFigures[], outcomeOf: OutcomeOf): CaseTally[] {
  const cases = new Map<string, CaseTally>();
  for (const result of results) {
    const { caseKey, contentHash, cluster, isReleaseCritical, review } = result;
    let tally = cases.get(caseKey);
    if (!tally) {
      tally = {
        caseKey,
        contentHash,
        cluster,
        isReleaseCritical,
        counts: noCounts(),
        samples: [],
        reviewedPass: 0,
        reviewedFail: 0,
      };
      cases.set(caseKey, tally);
    }
    const outcome = outcomeOf(result);
    addOutcome(tally.counts, outcome);
    tally.samples.push({ sample: result.sample, outcome });
    if (review === 'pass') tally.reviewedPass++;
    if (review === 'fail') tally.reviewedFail++;
  }
  return [...cases.values()].sort((a, b) => (a.caseKey < b.caseKey ? -1 : 1));
}

export function keysOf(cases: readonly { caseKey: string }[]): string[] {
  return cases.map(({ caseKey }) => caseKey);
}

/** Sums a value over each scenario; a case in none is a cluster of its own. */
export function clustersOf<Item extends { cluster: string | null }>(
  items: readonly Item[],
  valueOf: (item: Item) => number,
): Cluster[] {
  const clusters: Cluster[] = [];
  const scenarios = new Map<string, Cluster>();
  for (const item of items) {
    let cluster = item.cluster === null ? undefined : scenarios.get(item.cluster);
    if (!cluster) {
      cluster = { size: 0, total: 0 };
      clusters.push(cluster);
      if (item.cluster !== null) scenarios.set(item.cluster, cluster);
    }
    cluster.size++;
    cluster.total += valueOf(item);
  }
  return clusters;
}
