import {
  type CaseChange,
  type Comparison,
  type Counts,
  type Manifest,
  OFFLINE,
  type Result,
  type Run,
} from '@pxchat/contracts';
import type { Report } from './report';

/** Rounded, but never to 0% or 100% from anything else. */
export function percent(rate: number): string {
  const shown = rate > 0 && rate < 1 ? Math.min(Math.max(rate, 0.001), 0.999) : rate;
  return `${(shown * 100).toFixed(1)}%`;
}

function usd(amount: number | null): string {
  return amount === null ? 'unknown' : `$${amount.toFixed(amount >= 1 ? 2 : 4)}`;
}

export function duration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

/** The start of a long text, with a note that says so. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit).toWellFormed()}… [cut from ${text.length} characters; the JSONL export has all]`;
}

export function isOffline({ variants }: Manifest, label: string): boolean {
  return variants.some((variant) => variant.label === label && variant.model?.api === OFFLINE);
}

export function variantName(manifest: Manifest, label: string): string {
  return isOffline(manifest, label) ? `${label} (offline model)` : label;
}

export function runName({ suite, number }: Run): string {
  return `${suite} #${number}`;
}

export function headline({ gate, counts, passRate }: Run): string {
  const verdict = { pass: 'passed', fail: 'failed', inconclusive: 'is inconclusive' }[gate.verdict];
  return `The release gate ${verdict}: ${counts.passed} of ${counts.planned} results passed (${percent(passRate)}).`;
}

/** What a reader must know before trusting the figures. */
export function notices({ run: { status, stopReason, usesOfflineModel }, reviewed }: Report): string[] {
  return [
    status === 'completed'
      ? []
      : `The run's status is "${status}", so it is not complete. ${stopReason?.message.en ?? ''}`.trim(),
    usesOfflineModel
      ? 'This run used the built-in offline model, which quotes passages and is not a language model.'
      : [],
    reviewed > 0
      ? `Results set by a review: ${reviewed}. The gate and the counts follow the reviews; a comparison uses the machine's outcomes.`
      : [],
  ].flat();
}

export function errorOf({ turn, grade }: Result): string | null {
  return turn?.failure?.message ?? grade?.failure?.message ?? null;
}

/** Why a result did not pass, the weightiest cause first. */
export function reasonsOf(result: Result): string[] {
  const { review, grade } = result;
  return [
    review ? `Reviewed as ${review.verdict} by ${review.by}${review.note ? `: ${review.note}` : '.'}` : [],
    errorOf(result) ?? [],
    grade?.findings.map(({ message }) => message.en) ?? [],
  ].flat();
}

export function needsAttention({ outcome }: Result): boolean {
  return outcome === 'fail' || outcome === 'error' || outcome === 'unscored';
}

/** A result's case, with its sample where there are several. */
export function resultName({ caseKey, sample }: Result, { samples }: Run): string {
  return samples > 1 ? `${caseKey} (sample ${sample})` : caseKey;
}

export interface Table {
  headers: string[];
  rows: string[][];
}

export function variantTable({ run, manifest }: Report): Table {
  return {
    headers: [
      'Variant',
      'Pass rate',
      '95% interval',
      'Passed',
      'Failed',
      'Errors',
      'Unscored',
      'Cancelled',
      'Median latency',
      'Agent cost',
    ],
    rows: run.variants.map(({ label, passRate, interval, counts, latencyMs, agentUsd }) => [
      variantName(manifest, label),
      percent(passRate),
      interval.map(percent).join(' to '),
      ...[counts.passed, counts.failed, counts.errored, counts.unscored, counts.cancelled].map(String),
      latencyMs ? duration(latencyMs.p50) : 'unknown',
      usd(agentUsd),
    ]),
  };
}

export function passedOf({ passed, planned }: Counts): string {
  return `${passed} of ${planned} passed`;
}

/** Release-critical cases come first. */
export function changeTable(changes: CaseChange[]): Table {
  return {
    headers: ['Case', 'Before', 'Now'],
    rows: changes
      .toSorted((a, b) => Number(b.isReleaseCritical) - Number(a.isReleaseCritical))
      .map(({ caseKey, isReleaseCritical, base, candidate }) => [
        isReleaseCritical ? `${caseKey} (release-critical)` : caseKey,
        passedOf(base.counts),
        passedOf(candidate.counts),
      ]),
  };
}

export function comparisonTitle({ base, candidate }: Comparison): string {
  const other = base.runId === candidate.runId ? base.variant : `${base.variant} in run ${base.runId.slice(-12)}`;
  return `${candidate.variant} against ${other}`;
}

/** What the comparison's own sentence leaves out. */
export function comparisonFigures({ base, candidate, added, removed, edited }: Comparison): string {
  const rates = `Pass rate ${percent(base.passRate)} before and ${percent(candidate.passRate)} now.`;
  const cases = ` Cases added: ${added.length}, removed: ${removed.length}, edited: ${edited.length}.`;
  return rates + (added.length + removed.length + edited.length > 0 ? cases : '');
}

export function runFacts({ run, manifest }: Report): [name: string, value: string][] {
  const facts: [string, string | null][] = [
    ['Run', runName(run)],
    ['Run id', run.id],
    ['Description', run.description],
    ['Preset', run.preset],
    ['Started', run.startedAt],
    ['Finished', run.finishedAt],
    ['Mode', run.mode],
    ['Language', run.lang],
    ['Samples', String(run.samples)],
    ['Grading', run.grading],
    ['Judge', manifest.judge && `${manifest.judge.name} (${manifest.judge.model})`],
    ['Criteria', manifest.criteriaName],
    ['Cost', `agent ${usd(run.cost.agentUsd)}, judge ${usd(run.cost.judgeUsd)}`],
  ];
  return facts.filter((fact): fact is [string, string] => Boolean(fact[1]));
}
