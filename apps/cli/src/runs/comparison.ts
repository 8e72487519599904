import type { CaseChange, Comparison, Counts, RunFigures } from '@pxchat/contracts';
import { readDocument } from '../files';
import { local, percent, table, usd } from '../text';

const RUN_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const CASES_SHOWN = 20;

/** A run's id or one of `words` as it is. Anything else names a baseline file. */
export async function runOrFile(reference: string, words: string[]): Promise<string | RunFigures> {
  return RUN_ID.test(reference) || words.includes(reference) ? reference : readDocument<RunFigures>(reference);
}

function passes({ passed, planned }: Counts): string {
  return `${passed}/${planned}`;
}

function changeLines(title: string, changes: CaseChange[]): string[] {
  if (changes.length === 0) return [];
  const lines = changes.slice(0, CASES_SHOWN).map(({ caseKey, base, candidate, isReleaseCritical }) => {
    const mark = isReleaseCritical ? ' (release-critical)' : '';
    return `  ${caseKey}${mark}: ${passes(base.counts)} → ${passes(candidate.counts)}`;
  });
  const rest = changes.length - lines.length;
  return [`${title} (${changes.length}):`, ...lines, ...(rest > 0 ? [`  and ${rest} more; --json lists all`] : [])];
}

export function comparisonReport(comparison: Comparison): string[] {
  const { base, candidate, added, removed, edited, manifestChanges } = comparison;
  const unpaired = Object.entries({ added, removed, edited }).filter(([, keys]) => keys.length > 0);
  return [
    local(comparison.sentence),
    '',
    table([base, candidate], {
      '': (side) => (side === base ? 'base' : 'candidate'),
      VARIANT: ({ variant }) => variant,
      PASSED: ({ counts, passRate }) => `${percent(passRate)} (${passes(counts)})`,
      'NO VERDICT': ({ counts }) => counts.planned - counts.passed - counts.failed,
      'AGENT COST': ({ agentUsd }) => usd(agentUsd),
      'MEAN LATENCY': ({ meanLatencyMs }) => (meanLatencyMs === null ? '' : `${Math.round(meanLatencyMs)} ms`),
    }),
    ...changeLines('Regressions', comparison.regressions),
    ...changeLines('Improvements', comparison.improvements),
    ...changeLines('Undecided for lack of a verdict', comparison.undecided),
    ...unpaired.map(([how, keys]) => `Cases ${how}, and so not paired: ${keys.length}`),
    ...(manifestChanges.length > 0 ? [`What differs: ${manifestChanges.map(({ path }) => path).join(', ')}`] : []),
  ];
}
