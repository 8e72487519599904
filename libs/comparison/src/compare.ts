import type { CaseChange, Comparison, ResultFigures } from '@pxchat/contracts';
import { differenceOf } from './difference';
import { manifestChanges, obstacleBetween } from './manifests';
import { agentCostOf, latencyOf, meanScoresOf } from './measures';
import { isImprovement, isRegression, lacksVerdict, type Pair, pairCases } from './pairing';
import { sentenceFor } from './sentence';
import {
  type CaseTally,
  countOutcomes,
  machineOutcome,
  passRateOf,
  resultsOf,
  type RunVariant,
  tallyCases,
  variantOf,
} from './tally';

/**
 * Whether the candidate is better than the base, on the machine's outcomes: people review mostly failures, and rarely
 * both runs alike, so counting reviews would favour the run that got more attention.
 */
export function compare(base: RunVariant, candidate: RunVariant): Comparison {
  const baseResults = resultsOf(base);
  const candidateResults = resultsOf(candidate);
  const { pairs, ...unpaired } = pairCases(
    tallyCases(baseResults, machineOutcome),
    tallyCases(candidateResults, machineOutcome),
  );
  const { judged, atWorst, atBest, ...difference } = differenceOf(pairs);
  const obstacle = obstacleBetween(base.figures.manifest, candidate.figures.manifest);
  const incomplete = pairs.filter(lacksVerdict);
  const gaps = { pairs: incomplete.length, couldChangeVerdict: atWorst.verdict !== atBest.verdict };

  const figures: Omit<Comparison, 'sentence'> = {
    verdict: obstacle || gaps.couldChangeVerdict ? 'inconclusive' : atWorst.verdict,
    comparable: obstacle === null,
    base: sideOf(base, baseResults),
    candidate: sideOf(candidate, candidateResults),
    pairs: pairs.length,
    ...difference,
    pValue: judged.pValue,
    regressions: listed(pairs.filter(isRegression)),
    improvements: listed(pairs.filter(isImprovement)),
    undecided: listed(incomplete.filter((pair) => !isRegression(pair) && !isImprovement(pair))),
    ...unpaired,
    manifestChanges: manifestChanges(base, candidate),
  };
  return { sentence: sentenceFor(figures, obstacle, gaps), ...figures };
}

function sideOf(side: RunVariant, results: readonly ResultFigures[]): Comparison['base'] {
  const counts = countOutcomes(results, machineOutcome);
  return {
    runId: side.figures.runId,
    variant: variantOf(side).label,
    counts,
    passRate: passRateOf(counts),
    meanScores: meanScoresOf(results),
    agentUsd: agentCostOf(results),
    meanLatencyMs: latencyOf(results)?.mean ?? null,
  };
}

/** Release-critical cases first, then the largest changes. */
function listed(pairs: Pair[]): CaseChange[] {
  const caseSide = ({ counts, reviewedPass, reviewedFail }: CaseTally): CaseChange['base'] => ({
    counts,
    reviewedPass,
    reviewedFail,
  });
  return pairs
    .sort(
      (a, b) =>
        Number(b.candidate.isReleaseCritical) - Number(a.candidate.isReleaseCritical) ||
        Math.abs(b.judged) - Math.abs(a.judged),
    )
    .map(({ base, candidate }) => ({
      caseKey: candidate.caseKey,
      baseCaseKey: base.caseKey,
      isReleaseCritical: candidate.isReleaseCritical,
      base: caseSide(base),
      candidate: caseSide(candidate),
    }));
}
