import type { Comparison, GateVerdict } from '@pxchat/contracts';
import type { Report } from './report';
import {
  changeTable,
  comparisonFigures,
  comparisonTitle,
  headline,
  needsAttention,
  notices,
  reasonsOf,
  resultName,
  runName,
  type Table,
  variantName,
  variantTable,
} from './wording';

/** A GitHub comment holds 65,536 characters. Counting bytes keeps under that however they are counted. */
const MAX_BYTES = 60_000;
const MAX_ROWS = 25;
const MARKS: Record<GateVerdict, string> = { pass: '✅', fail: '❌', inconclusive: '⚠️' };

function oneLine(text: string, limit: number): string {
  const line = text
    .slice(0, limit)
    .toWellFormed()
    .replace(/[\s\p{Cc}\u202A-\u202E\u2066-\u2069]+/gu, ' ');
  return line.trim() + (text.length > limit ? '…' : '');
}

/**
 * Text that may hold users' words. Backslashes stop Markdown and HTML; a word joiner stops what GitHub finds in the
 * rendered text afterwards: mentions, issue numbers, emoji codes and bare links.
 */
function escape(text: string, limit = 160): string {
  return oneLine(text, limit)
    .replace(/[@#:](?=\S)|\bwww(?=\.)|\bGH(?=-\d)/gi, '$&\u2060')
    .replace(/[\\`*_[\]<>|~&$!#]|^[-+=]|(?<=^\d+)[.)](?= )/g, '\\$&');
}

function table({ headers, rows }: Table, total = rows.length): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const shown = rows.slice(0, MAX_ROWS).map((row) => line(row.map((cell) => escape(cell))));
  const more = total > shown.length ? `\n\n…and ${total - shown.length} more.` : '';
  return [line(headers), line(headers.map(() => '---')), ...shown].join('\n') + more;
}

function regressions(comparison: Comparison): string[] {
  const { length } = comparison.regressions;
  if (length === 0) return [];
  const title = `### Regressions (${length}): ${escape(comparisonTitle(comparison))}`;
  return [`${title}\n\n${table(changeTable(comparison.regressions))}`];
}

function comparisonSummary(comparison: Comparison): string {
  const { sentence } = comparison;
  const text = `${escape(sentence.en, 600)} ${escape(comparisonFigures(comparison), 600)}`;
  return `### Comparison: ${escape(comparisonTitle(comparison))}\n\n${text}`;
}

async function exceptions(report: Report): Promise<string[]> {
  const { run, manifest } = report;
  const total = run.counts.failed + run.counts.errored + run.counts.unscored;
  if (total === 0) return [];
  const rows: string[][] = [];
  for await (const result of report.results()) {
    if (!needsAttention(result)) continue;
    const why = reasonsOf(result)[0] ?? result.grade?.rationale ?? '';
    const name = resultName(result, run);
    rows.push([name, variantName(manifest, result.variant), String(result.outcome), result.case.prompt, why]);
    if (rows.length === MAX_ROWS) break;
  }
  const body = table({ headers: ['Case', 'Variant', 'Outcome', 'Prompt', 'Why'], rows }, total);
  return [`<details>\n<summary>Results that need attention (${total})</summary>\n\n${body}\n\n</details>`];
}

/** A comment for a pull request. Sections come in order of importance, and those past the size limit are left out. */
export async function markdownText(report: Report): Promise<string> {
  const { run, comparisons } = report;
  const reasons = run.gate.reasons.slice(0, MAX_ROWS).map((reason) => `- ${escape(reason, 400)}`);
  if (run.gate.reasons.length > MAX_ROWS) reasons.push(`- …and ${run.gate.reasons.length - MAX_ROWS} more.`);
  const sections = [
    `## ${MARKS[run.gate.verdict]} ${headline(run)}`,
    `${escape(runName(run))} · ${run.grading} grading · run \`${run.id}\``,
    ...notices(report).map((notice) => `> ${escape(notice, 600)}`),
    reasons.join('\n'),
    ...comparisons.flatMap(regressions),
    table(variantTable(report)),
    ...comparisons.map(comparisonSummary),
    ...(await exceptions(report)),
  ].filter((section) => section !== '');
  let bytes = 0;
  const shown = sections.filter((section) => (bytes += Buffer.byteLength(section) + 2) <= MAX_BYTES);
  if (shown.length < sections.length)
    shown.push('The rest is left out to fit a comment. The HTML report has all of it.');
  return `${shown.join('\n\n')}\n`;
}
