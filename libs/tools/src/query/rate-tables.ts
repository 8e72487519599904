import { Refusal, Topic, TopicQuery, type Today, type TopicFilter } from '@pxchat/contracts';
import { Cache } from '../cache';
import { filesUnder, ROOT, type SourceFile } from '../files/tree';
import { capText } from '../output';
import type { ToolOutput } from '../tool';
import { invalid } from './basics';
import { findHeader, headerKey } from './csv';
import { runQuery } from './execute';

const RATE_FILE = /(pricing|prices?|(?<![a-z])rates?|tariffs?|料金|単価).*\.[ct]sv$/i;
const KEYS = {
  year: ['year', 'fiscal_year', 'fy', '年度'],
  area: ['area', 'region', 'エリア', '地域'],
  plan: ['plan', 'plan_name', 'プラン', 'プラン名', '料金プラン'],
};

export type RateLookup = Partial<Record<keyof typeof KEYS, string | number>>;

const found = new Cache<Topic[]>(1000, (topics) => topics.length);

/** Every column is text, so that a rate reaches the agent exactly as it was written. */
async function asTopic(file: SourceFile): Promise<Topic> {
  const { names } = await findHeader(file, Object.values(KEYS));
  const keys = Object.entries(KEYS).map(([key, aliases]) => {
    return [key, names.find((name) => aliases.map(headerKey).includes(headerKey(name)))] as const;
  });
  const others = names.filter((name) => name && !keys.some(([, column]) => column === name));
  const fields = [...keys, ...others.map((name) => [name.replace(/[.()]/g, ' ').trim(), name])];
  const topic = Topic.parse({ name: 'rates', table: file.path, fields: {} });
  return { ...topic, fields: Object.fromEntries(fields.map(([name, column]) => [name, { type: 'text', column }])) };
}

async function discover(sourcesDir: string | null): Promise<Topic[]> {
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
  if (topics.length) return topics;
  throw (
    fault ??
    invalid(
      'There is no rate table in /sources. Add a CSV with "pricing" or "rates" in its path and the columns year, area and plan.',
      '/sources に料金表がありません。パスに「料金」か「pricing」を含み、年度・エリア・プランの列を持つ CSV を追加してください。',
    )
  );
}

/** The CSV files that are named as rate tables and have a year, an area and a plan. */
export function rateTables(sourcesDir: string | null): Promise<Topic[]> {
  return found.get(sourcesDir ?? '', () => discover(sourcesDir));
}

export async function lookUpRates(
  lookup: RateLookup,
  context: { sourcesDir: string | null; today: Today },
  signal: AbortSignal,
): Promise<ToolOutput> {
  const started = performance.now();
  const topics = await rateTables(context.sourcesDir);
  const askEach = (query: (topic: Topic) => Partial<TopicQuery>): Promise<Awaited<ReturnType<typeof runQuery>>[]> => {
    const blank = TopicQuery.parse({ topic: 'rates', limit: 200 });
    return Promise.all(topics.map((topic) => runQuery(topic, { ...blank, ...query(topic) }, context, signal)));
  };
  // By part, so that 2024 finds FY2024 and 2024年度.
  const filters = Object.entries(lookup).map(([field, value]): TopicFilter => ({ field, op: 'contains', value }));
  const results = await askEach((topic) => ({ dimensions: Object.keys(topic.fields), filters }));
  const hits = results.filter(({ rowCount }) => rowCount > 0);
  const shown = hits.length ? hits : await askEach(() => ({ dimensions: Object.keys(KEYS), measures: ['count'] }));
  const parts = [...(hits.length ? [] : ['No rate matches. These are on offer:']), ...shown.map(({ text }) => text)];
  return {
    text: capText(parts.join('\n\n'), 'Give a year, an area and a plan.'),
    citations: hits.flatMap(({ citations }) => citations),
    queryMs: performance.now() - started,
  };
}
