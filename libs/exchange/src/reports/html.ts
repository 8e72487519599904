import { type CaseChange, type Comparison, COUNT_OF, Outcome, type Result } from '@pxchat/contracts';
import { sum } from 'es-toolkit';
import { escapeMarkup } from '../formats/markup';
import { STYLE } from './html-style';
import type { Report } from './report';
import {
  changeTable,
  clip,
  comparisonFigures,
  comparisonTitle,
  duration,
  headline,
  needsAttention,
  notices,
  passedOf,
  percent,
  reasonsOf,
  resultName,
  runFacts,
  runName,
  type Table,
  variantName,
  variantTable,
} from './wording';

/** These keep the page small enough for a browser to open. */
const TEXT_CHARS = 8000;
const LIST_RESULTS = 5000;
const LIST_CHARS = 25_000_000;

const MARKS = {
  pass: '✓ Pass',
  fail: '✕ Fail',
  error: '! Error',
  unscored: '? Unscored',
  cancelled: '– Cancelled',
  open: '… Open',
  better: '▲ Better',
  worse: '▼ Worse',
  inconclusive: '? Inconclusive',
};

/** Finished HTML. Anything else that is put into `markup` is escaped. */
class Markup {
  constructor(readonly text: string) {}
}

type Part = Markup | string | number | false | null | undefined | Part[];

function render(part: Part): string {
  if (Array.isArray(part)) return part.map(render).join('');
  if (part instanceof Markup) return part.text;
  return part === false ? '' : escapeMarkup(String(part ?? ''));
}

function markup(literals: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(literals.map((literal, index) => literal + render(parts[index])).join(''));
}

function badge(kind: keyof typeof MARKS, suffix = ''): Markup {
  return markup`<span class="badge ${kind}">${MARKS[kind]}${suffix}</span>`;
}

function table({ headers, rows }: Table): Markup {
  const head = headers.map((header) => markup`<th scope="col">${header}</th>`);
  const body = rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>`);
  return markup`<div class="scroll"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

function list(items: string[]): Part {
  return items.length > 0 && markup`<ul>${items.map((item) => markup`<li>${clip(item, TEXT_CHARS)}</li>`)}</ul>`;
}

function verdictCard(report: Report): Markup {
  const { run } = report;
  const counted = Outcome.options.map((kind) => ({ kind, count: run.counts[COUNT_OF[kind]] }));
  const open = { kind: 'open', count: run.counts.planned - sum(counted.map(({ count }) => count)) } as const;
  const shares = [...counted, open].filter(({ count }) => count > 0);
  return markup`<header class="card ${run.gate.verdict}">
<div class="soft">PXChat Evals · ${runName(run)}</div><h1>${headline(run)}</h1>${list(run.gate.reasons)}
<div class="bar" aria-hidden="true">${shares.map(({ kind, count }) => markup`<span class="${kind}" style="flex:${count}"></span>`)}</div>
<div class="legend">${shares.map(({ kind, count }) => badge(kind, ` ${count}`))}</div>
${notices(report).map((notice) => markup`<p class="notice">${notice}</p>`)}</header>`;
}

function comparisonCard(comparison: Comparison): Markup {
  const changes = (title: string, cases: CaseChange[], isOpen: boolean): Part =>
    cases.length > 0 &&
    markup`<details${isOpen && ' open'}><summary>${title} (${cases.length})</summary>${table(changeTable(cases))}</details>`;
  return markup`<section class="card"><h3>${comparisonTitle(comparison)} ${badge(comparison.verdict)}</h3>
<p>${comparison.sentence.en}</p><p class="soft">${comparisonFigures(comparison)}</p>
${changes('Regressions', comparison.regressions, true)}${changes('Improvements', comparison.improvements, false)}
${changes('Without a verdict', comparison.undecided, false)}</section>`;
}

function tagTable({ run, manifest }: Report): Part {
  const tags = new Set(run.variants.flatMap((variant) => variant.tags.map(({ tag }) => tag)));
  const columns = run.variants.map(
    (variant) =>
      new Map(variant.tags.map((each) => [each.tag, `${percent(each.passRate)} · ${passedOf(each.counts)}`])),
  );
  const headers = ['Tag', ...run.variants.map(({ label }) => variantName(manifest, label))];
  const rows = [...tags].map((tag) => [tag, ...columns.map((column) => column.get(tag) ?? '')]);
  return (
    rows.length > 0 &&
    markup`<details${rows.length <= 12 && ' open'}><summary>By tag (${rows.length})</summary>${table({ headers, rows })}</details>`
  );
}

function resultItem(result: Result, { run, manifest }: Report): Markup {
  const { case: asked, turn, grade } = result;
  const block = (title: string, text: string | null | undefined): Part =>
    Boolean(text) &&
    markup`<div><h4>${title}</h4><div class="text" dir="auto">${clip(text ?? '', TEXT_CHARS)}</div></div>`;
  const reasons = reasonsOf(result);
  const tools = turn?.trace.flatMap((step) => (step.type === 'tool' ? step.name : [])) ?? [];
  const facts = [
    Object.entries(grade?.scores ?? {}).map(([axis, score]) => `${axis} ${score}`),
    turn ? duration(turn.timing.totalMs) : [],
    asked.scenarioKey === null ? [] : `turn ${asked.scenarioTurn} of ${asked.scenarioKey}`,
    asked.isReleaseCritical ? 'release-critical' : [],
    tools.length > 0 ? `tools: ${tools.join(', ')}` : [],
    turn?.signals.length ? `signals: ${turn.signals.map(({ name }) => name).join(', ')}` : [],
    grade?.ungrounded ? 'graded with neither a reference nor evidence' : [],
  ].flat();
  return markup`<details><summary>${badge(result.outcome ?? 'open')}<b>${resultName(result, run)}</b><span>${asked.prompt.slice(0, 200)}</span><span class="soft">${variantName(manifest, result.variant)}</span></summary>
<div class="body">${reasons.length > 0 && markup`<div class="wide">${list(reasons)}</div>`}${block('Prompt', asked.prompt)}${block('Answer', turn?.answer)}${block('Expected', asked.expected)}${block('Rationale', grade?.rationale)}
<p class="wide soft">${facts.join(' · ')}</p></div></details>\n`;
}

async function* resultList(
  report: Report,
  title: string,
  total: number,
  belongs: (result: Result) => boolean,
): AsyncGenerator<string> {
  if (total === 0) return;
  yield markup`<h2>${title} (${total})</h2><div class="card results">`.text;
  let [shown, chars] = [0, 0];
  for await (const result of report.results()) {
    if (!belongs(result)) continue;
    const { text } = resultItem(result, report);
    yield text;
    chars += text.length;
    if (++shown >= LIST_RESULTS || chars >= LIST_CHARS) break;
  }
  const note =
    shown < total && markup`<p class="soft">The first ${shown} are shown. The JSONL and CSV exports have all.</p>`;
  yield markup`</div>${note}`.text;
}

/** One page with no script, which its own policy keeps from fetching anything. */
export async function* htmlChunks(report: Report): AsyncGenerator<string> {
  const { run, comparisons } = report;
  const facts = runFacts(report).map(([name, value]) => markup`<div><dt>${name}</dt><dd>${value}</dd></div>`);
  yield markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${runName(run)} · PXChat Evals</title><style>${new Markup(STYLE)}</style></head><body><main>
${verdictCard(report)}
${comparisons.length > 0 && markup`<h2>Comparison</h2>${comparisons.map(comparisonCard)}`}
<h2>Variants</h2><section class="card">${table(variantTable(report))}${tagTable(report)}</section>
<h2>Settings</h2><section class="card"><dl>${facts}</dl></section>`.text;
  const { planned, failed, errored, unscored } = run.counts;
  const exceptions = failed + errored + unscored;
  yield* resultList(report, 'Results that need attention', exceptions, needsAttention);
  yield* resultList(
    report,
    exceptions > 0 ? 'Other results' : 'Results',
    planned - exceptions,
    (each) => !needsAttention(each),
  );
  yield '</main></body></html>\n';
}
