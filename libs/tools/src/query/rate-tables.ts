import { Refusal, Topic, TopicQuery, type Today, type TopicFilter } from '@pxchat/contracts';
import { Cache } from '../cache';
import { filesUnder, ROOT, type SourceFile } from '../files/tree';
import { capText } from '../output';
import type { ToolOutput } from '../tool';
import { findHeader, headerKey, rowFault } from './csv';
import { invalid } from './basics';
import { runQuery } from './execute';
import { readYear } from './notations';
import { loadTable } from './table';

const RATE_FILE = /(pricing|prices?|(?<![a-z])rates?|tariffs?|料金|単価).*\.[ct]sv$/i;
const KEYS = {
  year: ['year', 'fiscal_year', 'fy', '年度'],
  area: ['area', 'region', 'エリア', '地域'],
  plan: ['plan', 'plan_name', 'プラン', 'プラン名', '料金プラン'],
};

export interface RateLookup {
  year?: number;
  area?: string;
  plan?: string;
}

interface RateTable {
  topic: Topic;
  /** The year that each spelling in the table stands for: FY2024, 2024年度, 令和6年度. */
  years: Map<string, number>;
}

const found = new Cache<RateTable[]>(1000, (tables) => tables.length);

/** Every column is text, so that a rate reaches the agent exactly as it was written. */
async function asTopic(file: SourceFile): Promise<Topic> {
  const { names } = await findHeader(file, Object.values(KEYS));
  const keys = Object.entries(KEYS).map(([key, aliases]) => {
    return [key, names.find((name) => aliases.map(headerKey).includes(headerKey(name)))] as const;
  });
  const others = names.filter((name) => name && !keys.some(([, column]) => column === name));
  const fields = [...keys, ...others.map((name) => [name, name])];
  const topic = Topic.parse({ name: 'rates', table: file.path, fields: {} });
  return { ...topic, fields: Object.fromEntries(fields.map(([name, column]) => [name, { type: 'text', column }])) };
}

/** A row that no lookup could find is refused, since the agent would be told that there is no such rate. */
async function readRates(sourcesDir: string | null, topic: Topic): Promise<RateTable> {
  const { file, rows, columns } = await loadTable(sourcesDir, topic, 'UTC');
  const years = new Map<string, number>();
  for (const [record, row] of rows.entries()) {
    const empty = Object.keys(KEYS).find((key) => columns.get(key)?.[record] === null);
    if (empty) {
      const column = topic.fields[empty]?.column;
      throw rowFault(file, row, {
        en: `${column} is empty. Fill it in on every row, also where cells were merged.`,
        ja: `${column} が空です。セルを結合していた場合も、すべての行に入力してください。`,
      });
    }
    const cell = String(columns.get('year')?.[record]);
    const year = years.get(cell) ?? readYear(cell);
    if (year === undefined) {
      const shown = cell.slice(0, 100);
      throw rowFault(file, row, {
        en: `"${shown}" is not a year. Write it with four digits.`,
        ja: `「${shown}」を年度として読めません。西暦4桁で入力してください。`,
      });
    }
    years.set(cell, year);
  }
  return { topic, years };
}

async function discover(sourcesDir: string | null): Promise<RateTable[]> {
  const topics: Topic[] = [];
  let fault: Refusal | undefined;
  for (const file of await filesUnder(sourcesDir, ROOT)) {
    if (!RATE_FILE.test(file.path)) continue;
    try {
      topics.push(await asTopic(file));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fault ??= error;
    }
  }
  if (topics.length) return Promise.all(topics.map((topic) => readRates(sourcesDir, topic)));
  throw (
    fault ??
    invalid(
      'There is no rate table in /sources. Add a CSV with "pricing" or "rates" in its path and the columns year, area and plan.',
      '/sources に料金表がありません。パスに「料金」か「pricing」を含み、年度・エリア・プランの列を持つ CSV を追加してください。',
    )
  );
}

/** The CSV files that are named as rate tables and have a year, an area and a plan. */
export function rateTables(sourcesDir: string | null): Promise<RateTable[]> {
  return found.get(sourcesDir ?? '', () => discover(sourcesDir));
}

export async function lookUpRates(
  { year, ...names }: RateLookup,
  context: { sourcesDir: string | null; today: Today },
  signal: AbortSignal,
): Promise<ToolOutput> {
  const started = performance.now();
  const tables = await rateTables(context.sourcesDir);
  const askEach = (
    query: (table: RateTable) => Partial<TopicQuery>,
  ): Promise<Awaited<ReturnType<typeof runQuery>>[]> => {
    const blank = TopicQuery.parse({ topic: 'rates', limit: 200 });
    return Promise.all(tables.map((table) => runQuery(table.topic, { ...blank, ...query(table) }, context, signal)));
  };
  const results = await askEach(({ topic, years }) => {
    // By part, so that 東京 finds 東京エリア.
    const filters = Object.entries(names).map(([field, value]): TopicFilter => ({ field, op: 'contains', value }));
    const spellings = [...years.keys()].filter((spelling) => years.get(spelling) === year);
    if (year !== undefined) filters.push({ field: 'year', op: 'in', value: spellings.length ? spellings : year });
    return { dimensions: Object.keys(topic.fields), filters };
  });
  const hits = results.filter(({ rowCount }) => rowCount > 0);
  const shown = hits.length ? hits : await askEach(() => ({ dimensions: Object.keys(KEYS), measures: ['count'] }));
  const parts = [...(hits.length ? [] : ['No rate matches. These are on offer:']), ...shown.map(({ text }) => text)];
  return {
    text: capText(parts.join('\n\n'), 'Give a year, an area and a plan.'),
    citations: hits.flatMap(({ citations }) => citations),
    queryMs: performance.now() - started,
  };
}
