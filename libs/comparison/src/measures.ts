import { Axis, type ResultFigures, type Scores, type VariantSummary } from '@pxchat/contracts';
import { meanBy, sumBy } from 'es-toolkit';

/** An open or cancelled result may have its answer already, and then has a latency. */
function isAnswered({ machineOutcome, latencyMs }: ResultFigures): boolean {
  if (machineOutcome === null || machineOutcome === 'cancelled') return latencyMs !== null;
  return machineOutcome !== 'error';
}

export function meanScoresOf(results: readonly ResultFigures[]): Scores | null {
  const scored = results.map(({ scores }) => scores).filter((scores) => scores !== null);
  if (scored.length === 0) return null;
  return Object.fromEntries(Axis.options.map((axis) => [axis, meanBy(scored, (scores) => scores[axis])])) as Scores;
}

/** Unknown if any answer's cost is, or if no cost is known at all. What a failed call is known to have cost counts. */
export function agentCostOf(results: readonly ResultFigures[]): number | null {
  const isUnknown =
    results.every(({ agentUsd }) => agentUsd === null) ||
    results.some((result) => result.agentUsd === null && isAnswered(result));
  return isUnknown ? null : sumBy(results, ({ agentUsd }) => agentUsd ?? 0);
}

/** Over answers only: a call that is refused at once does not make an agent fast. Percentiles are by nearest rank. */
export function latencyOf(results: readonly ResultFigures[]): VariantSummary['latencyMs'] {
  const known = results.map((result) => (isAnswered(result) ? result.latencyMs : null)).filter((ms) => ms !== null);
  if (known.length === 0) return null;
  const sorted = Float64Array.from(known).sort();
  const percentile = (percent: number): number => sorted[Math.ceil((percent * sorted.length) / 100) - 1] ?? 0;
  return { mean: sorted.reduce((total, ms) => total + ms) / sorted.length, p50: percentile(50), p95: percentile(95) };
}
