import type { Counts, ResultFigures, RunFigures, VariantSummary } from '@pxchat/contracts';
import { clusteredWilson, passPowK, wilson } from '@pxchat/stats';
import { agentCostOf, latencyOf, meanScoresOf } from './measures';
import {
  addOutcome,
  clustersOf,
  countOutcomes,
  keysOf,
  noCounts,
  passRateOf,
  resultsOf,
  reviewedOutcome,
  tallyCases,
} from './tally';

/** Each variant's figures, in the manifest's order. A review takes the place of the machine's outcome. */
export function summarise(figures: RunFigures): VariantSummary[] {
  return figures.manifest.variants.map(({ label }, variant) => {
    const results = resultsOf({ figures, variant });
    const counts = countOutcomes(results, reviewedOutcome);
    const cases = tallyCases(results, reviewedOutcome);
    const clusters = clustersOf(cases, (tally) => passRateOf(tally.counts));
    const isIndependent = clusters.length === results.length;
    return {
      label,
      counts,
      passRate: passRateOf(counts),
      interval: isIndependent ? wilson(counts.passed, counts.planned) : clusteredWilson(clusters),
      passPowK: passPowK(cases.map(({ counts: { passed, planned } }) => ({ passed, samples: planned }))),
      flakyCases: keysOf(cases.filter(({ counts: { passed, failed } }) => passed > 0 && failed > 0)),
      meanScores: meanScoresOf(results),
      agentUsd: agentCostOf(results),
      latencyMs: latencyOf(results),
      tags: byTag(results),
    };
  });
}

function byTag(results: readonly ResultFigures[]): VariantSummary['tags'] {
  const tags = new Map<string, Counts>();
  for (const result of results) {
    for (const tag of new Set(result.tags)) {
      const counts = tags.get(tag) ?? noCounts();
      tags.set(tag, counts);
      addOutcome(counts, reviewedOutcome(result));
    }
  }
  return [...tags]
    .map(([tag, counts]) => ({ tag, counts, passRate: passRateOf(counts) }))
    .sort((a, b) => (a.tag < b.tag ? -1 : 1));
}
