import type { Run, VariantSummary } from '@pxchat/contracts';
import type { Cli } from '../cli';
import { EXIT } from '../errors';
import { local, percent, usd } from '../text';
import { isActive } from './follow';
import { tally } from './progress';

const MARKS = { pass: '✓', fail: '✗', inconclusive: '?' } as const;

export function exitCodeOf(run: Run): number {
  if (isActive(run)) return EXIT.ok;
  if (run.status !== 'completed') return EXIT.undecided;
  return { pass: EXIT.ok, fail: EXIT.gateFailed, inconclusive: EXIT.undecided }[run.gate.verdict];
}

function variantLine({ label, passRate, interval, counts, passPowK, flakyCases }: VariantSummary): string {
  const steady = passPowK.length > 1 && `pass^${passPowK.length} ${percent(passPowK.at(-1) ?? 0)}`;
  return [
    `  ${label}: ${percent(passRate)} (95% interval ${interval.map(percent).join(' to ')})`,
    `${tally(counts)} of ${counts.planned}`,
    steady,
    flakyCases.length > 0 && `${flakyCases.length} flaky`,
  ]
    .filter(Boolean)
    .join(' · ');
}

function nextStep(run: Run): string[] {
  const { id, counts } = run;
  if (isActive(run)) return [`Follow it with: pxeval runs wait ${id}`];
  if (run.status === 'paused') return [`Go on with: pxeval runs resume ${id}`];
  const open = counts.errored + counts.unscored;
  return [
    ...(counts.failed + open > 0 ? [`See what did not pass: pxeval results list ${id} --exceptions`] : []),
    ...(open > 0 && run.status === 'completed' ? [`Try the errors again: pxeval runs retry ${id}`] : []),
  ];
}

/** The short report for people. */
export function runReport(run: Run): string[] {
  const { gate, cost, stopReason } = run;
  const conditions = gate.conditions.map(({ verdict, message }) => `  ${MARKS[verdict]} ${local(message)}`);
  return [
    `Run #${run.number} of ${run.suite} is ${run.status}${run.isArchived ? ' and archived' : ''} (${run.id})`,
    ...(stopReason ? [`  ${local(stopReason.message)}`] : []),
    ...run.variants.map(variantLine),
    ...(run.usesOfflineModel ? ['  The offline model answered: it quotes passages and is no language model.'] : []),
    `  Cost: agent ${usd(cost.agentUsd)}, judge ${usd(cost.judgeUsd)}`,
    ...(isActive(run) ? [] : [`Gate: ${gate.verdict}`, ...conditions]),
    ...nextStep(run),
  ];
}

/** Prints a run as the command's result, and makes its gate the exit code. */
export function concludeRun(cli: Cli, run: Run): void {
  cli.print(run, runReport);
  process.exitCode = exitCodeOf(run);
}
