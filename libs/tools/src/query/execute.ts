import type { Today, Topic, TopicQuery } from '@pxchat/contracts';
import { stringify } from 'csv-stringify/sync';
import { clip, cutNotice, fitLines } from '../output';
import type { ToolOutput } from '../tool';
import { ACCUMULATORS, type Accumulator } from './aggregates';
import { eachRow, invalid, type Value } from './basics';
import type { Measure } from './fields';
import { planQuery, type Plan } from './plan';
import { openView, type View } from './view';

const MAX_TOTALS = 1_000_000;
const MAX_CELL_CHARS = 5000;

type Row = Value[];

function termOf(view: View, { field, times }: Measure): (record: number) => Value {
  if (field === undefined) return () => 1;
  const valueOf = view.getter(field);
  if (times === undefined) return valueOf;
  const factorOf = view.getter(times);
  return (record) => {
    const [value, factor] = [valueOf(record), factorOf(record)];
    return value === null || factor === null ? null : Number(value) * Number(factor);
  };
}

async function selectRows(view: View, plan: Plan, signal: AbortSignal): Promise<Row[]> {
  const filters = plan.rowFilters.map(({ field, holds }) => ({ get: view.getter(field), holds }));
  const dimensions = plan.dimensions.map(({ field, label }) => ({ get: view.getter(field), label }));
  const eachMatch = (visit: (labels: Row, record: number) => void): Promise<void> => {
    const visitMatch = (record: number): void => {
      if (!filters.every(({ get, holds }) => holds(get(record)))) return;
      const labels = dimensions.map(({ get, label }) => label(get(record)));
      visit(labels, record);
    };
    return eachRow(view.size, visitMatch, signal);
  };
  if (!plan.measures.length) {
    const rows: Row[] = [];
    await eachMatch((labels) => rows.push(labels));
    return rows;
  }

  const groups = new Map<string, { labels: Row; totals: Accumulator[] }>();
  const totalsOf = (labels: Row): Accumulator[] => {
    const key = JSON.stringify(labels);
    const known = groups.get(key);
    if (known) return known.totals;
    if (groups.size * plan.measures.length >= MAX_TOTALS) {
      throw invalid(
        `The query has more than ${MAX_TOTALS} totals. Filter it, or group by less.`,
        `集計値が ${MAX_TOTALS} 個を超えます。フィルターを足すか、ディメンションを減らしてください。`,
      );
    }
    const totals = plan.measures.map(({ aggregate }) => ACCUMULATORS[aggregate]());
    groups.set(key, { labels, totals });
    return totals;
  };
  // A count of nothing is a row that says 0.
  if (!dimensions.length) totalsOf([]);
  const terms = plan.measures.map((measure) => termOf(view, measure));
  await eachMatch((labels, record) => {
    for (const [index, total] of totalsOf(labels).entries()) {
      const term = terms[index]?.(record) ?? null;
      if (term !== null) total.add(term);
    }
  });
  return [...groups.values()]
    .map(({ labels, totals }) => [...labels, ...totals.map((total) => total.result())])
    .filter((row) => plan.totalFilters.every(({ column, holds }) => holds(row[column] ?? null)));
}

/** Empty cells come last in either direction. */
function compare(a: Row, b: Row, sort: Plan['sort']): number {
  for (const { column, sign } of sort) {
    const [left, right] = [a[column] ?? null, b[column] ?? null];
    if (left === right) continue;
    if (left === null || right === null) return left === null ? 1 : -1;
    return left < right ? -sign : sign;
  }
  return 0;
}

function csvLine(row: Row): string {
  const cells = row.map((cell) =>
    typeof cell === 'string' && cell.length > MAX_CELL_CHARS ? `${clip(cell, MAX_CELL_CHARS)}…` : cell,
  );
  return stringify([cells], { eof: false });
}

/** The filters as they were applied, the number of rows, then CSV. */
export async function runQuery(
  topic: Topic,
  query: TopicQuery,
  { sourcesDir, today }: { sourcesDir: string | null; today: Today },
  signal: AbortSignal,
): Promise<Required<Pick<ToolOutput, 'text' | 'citations' | 'queryMs'>> & { rowCount: number }> {
  const started = performance.now();
  const plan = planQuery(topic, query, today);
  const view = await openView(sourcesDir, topic, today.timeZone);
  const rows = await selectRows(view, plan, signal);
  rows.sort((a, b) => compare(a, b, plan.sort));

  const filters = [...plan.rowFilters, ...plan.totalFilters].map(({ description }) => description);
  const shown = fitLines(rows.slice(0, query.limit).map(csvLine));
  const lines = [`Filters: ${filters.join('; ') || 'none'}`, `Rows: ${rows.length}`, csvLine(plan.columns), ...shown];
  if (shown.length < rows.length) {
    const advice = 'Do not add these up as a total: ask for the measure with fewer dimensions.';
    lines.push(cutNotice(`${shown.length} of ${rows.length} rows are shown. ${advice}`));
  }
  const text = lines.join('\n');
  const citations = [{ source: view.source, text }];
  return { text, citations, queryMs: performance.now() - started, rowCount: rows.length };
}
