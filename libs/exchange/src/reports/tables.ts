import { Axis, type Result } from '@pxchat/contracts';
import { type FileOutput, fileOutput, jsonLines, mapAsync } from '../export/output';
import { type Cell, csvChunks } from '../formats/csv-writer';
import { XLSX_CELL_CHARS, xlsxChunks } from '../formats/xlsx-writer';
import type { Report } from './report';
import { clip, errorOf, headline, isOffline, notices, runFacts, variantTable } from './wording';

interface Column {
  header: string;
  width: number;
  read(result: Result, report: Report): Cell | string[] | undefined;
}

function column(header: string, width: number, read: Column['read']): Column {
  return { header, width, read };
}

/** What JSONL and the sheets have in common. */
const COLUMNS = [
  column('caseKey', 24, ({ caseKey }) => caseKey),
  column('variant', 20, ({ variant }) => variant),
  column('sample', 10, ({ sample }) => sample),
  column('outcome', 12, ({ outcome }) => outcome),
  column('prompt', 50, (result) => result.case.prompt),
  column('expected', 50, (result) => result.case.expected),
  column('answer', 60, ({ turn }) => turn?.answer),
  column('rationale', 50, ({ grade }) => grade?.rationale),
  column('findings', 40, ({ grade }) => grade?.findings.map(({ message }) => message.en) ?? []),
  column('error', 30, errorOf),
  column('signals', 16, ({ turn }) => turn?.signals.map(({ name }) => name) ?? []),
  column('machineOutcome', 18, ({ machineOutcome }) => machineOutcome),
  column('scenarioKey', 16, (result) => result.case.scenarioKey),
  column('scenarioTurn', 16, (result) => result.case.scenarioTurn),
  column('isReleaseCritical', 20, (result) => result.case.isReleaseCritical),
  column('tags', 20, (result) => result.case.tags),
  column('agentUsd', 14, ({ turn }) => turn?.costUsd),
  column('judgeUsd', 14, ({ grade }) => grade?.costUsd),
  column('latencyMs', 14, ({ turn }) => turn?.timing.totalMs),
  column('offlineModel', 16, ({ variant }, { manifest }) => isOffline(manifest, variant)),
];

const SHEET_COLUMNS = [
  ...COLUMNS,
  ...Axis.options.map((axis) => column(axis, 14, ({ grade }) => grade?.scores?.[axis])),
  column('reviewedBy', 16, ({ review }) => review?.by),
  column('reviewNote', 40, ({ review }) => review?.note),
];

function toCells(result: Result, report: Report): Cell[] {
  return SHEET_COLUMNS.map(({ read }) => {
    const value = read(result, report) ?? null;
    return Array.isArray(value) ? value.join('\n') || null : value;
  });
}

export function jsonlReport(report: Report): FileOutput {
  const lines = mapAsync(report.results(), (result) => ({
    ...Object.fromEntries(COLUMNS.map(({ header, read }) => [header, read(result, report) ?? null])),
    scores: result.grade?.scores ?? null,
    review: result.review,
    ungrounded: result.grade?.ungrounded ?? null,
    tokens: result.turn?.tokens ?? null,
    citations: result.turn?.citations ?? [],
    toolCalls: result.turn?.trace.filter(({ type }) => type === 'tool') ?? [],
    id: result.id,
    runId: result.runId,
  }));
  // Half an emoji is valid JSON, but jq and other readers stop at it.
  return jsonLines(lines, (_, value) => (typeof value === 'string' ? value.toWellFormed() : value));
}

export function csvReport(report: Report): FileOutput {
  const headers = SHEET_COLUMNS.map(({ header }) => header);
  const rows = mapAsync(report.results(), (result) => toCells(result, report));
  return fileOutput('csv', csvChunks(headers, rows, ','));
}

/** A report is read, not imported, so one long answer is cut with a note and does not hold back the others. */
function fitCell(cell: Cell): Cell {
  return typeof cell === 'string' && cell.length > XLSX_CELL_CHARS ? clip(cell, XLSX_CELL_CHARS - 100) : cell;
}

export function xlsxReport(report: Report): FileOutput {
  const { run, comparisons } = report;
  const { headers, rows } = variantTable(report);
  const summary = [
    ['Verdict', headline(run)],
    ...notices(report).map((notice) => ['Note', notice]),
    ...run.gate.reasons.map((reason) => ['Gate', reason]),
    ...comparisons.map(({ candidate, sentence }) => ['Comparison', `${candidate.variant}: ${sentence.en}`]),
    ...runFacts(report),
    ...rows.flatMap((row) => row.map((value, index) => [headers[index] ?? '', value])),
  ];
  const results = mapAsync(report.results(), (result) => toCells(result, report).map(fitCell));
  const summaryColumns = [
    { header: 'Item', width: 24 },
    { header: 'Value', width: 100 },
  ];
  return fileOutput(
    'xlsx',
    xlsxChunks([
      { name: 'Results', columns: SHEET_COLUMNS, rows: results },
      { name: 'Summary', columns: summaryColumns, rows: summary.map((row) => row.map(fitCell)) },
    ]),
  );
}
