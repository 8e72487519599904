import { afterAll, describe, expect, it } from '@jest/globals';
import { Topic } from '@pxchat/contracts';
import Database from 'better-sqlite3';
import { stringify } from 'csv-stringify/sync';
import * as fc from 'fast-check';
import { folderOf, toolsOn } from '../fixtures';
import { periodOf } from './periods';
import { validateRateTables, validateTables, validateTopics } from './validate';

const order = fc.tuple(
  fc.integer({ min: 0, max: 479 }).map((day) => new Date(Date.UTC(2024, 0, 1 + day)).toISOString().slice(0, 10)),
  fc.integer({ min: 1, max: 13 }),
  fc.integer({ min: 1, max: 9 }),
  fc.option(fc.integer({ min: -5000, max: 900_000 }).map((cents) => cents / 100)),
);
const sampled = await fc.sample(fc.noBias(order), { seed: 4, numRuns: 12_000 });
const orders = sampled.map((row, id) => [id, ...row]);
// Product 13 is unknown, so that some orders join nothing.
const products = Array.from({ length: 12 }, (_, index) => [index + 1, `商品 ${index + 1}`, index % 3, 100 * index]);
const makers = [0, 1, 2].map((id) => [id, `Maker, "${id}"`]);

const db = new Database();
afterAll(() => void db.close());
const files: Record<string, string> = {};
for (const [name, columns, rows] of [
  ['orders', ['id', 'day', 'product_id', 'quantity', 'amount'], orders],
  ['products', ['id', 'name', 'maker_id', 'price'], products],
  ['makers', ['id', 'name'], makers],
] as const) {
  files[`${name}.csv`] = stringify([columns, ...rows]);
  db.exec(`CREATE TABLE ${name} (${columns})`);
  const insert = db.prepare(`INSERT INTO ${name} VALUES (${columns.map(() => '?')})`);
  for (const row of rows) insert.run(row);
}

const number = { type: 'number' };
const topic = Topic.parse({
  name: 'orders',
  table: 'orders.csv',
  fields: { id: number, day: { type: 'date' }, product_id: number, quantity: number, amount: number },
  joins: [
    {
      name: 'product',
      table: '/sources/products.csv',
      from: 'product_id',
      to: 'id',
      fields: { id: number, name: {}, maker_id: number, price: number },
    },
    { name: 'maker', table: 'makers.csv', from: 'product.maker_id', to: 'id', fields: { id: number, name: {} } },
  ],
  measures: {
    revenue: { aggregate: 'sum', field: 'amount' },
    list_value: { aggregate: 'sum', field: 'quantity', times: 'product.price' },
  },
});
const sourcesDir = folderOf(files);
const call = toolsOn(sourcesDir, { topics: [topic] });
const ask = async (query: object): Promise<string> => (await call('query', { topic: 'orders', ...query })).text;

const JOINED = 'orders o LEFT JOIN products p ON p.id = product_id LEFT JOIN makers m ON m.id = maker_id';

describe('query gives the numbers of hand-written SQL', () => {
  it.each<[string, object, string]>([
    [
      'revenue by month',
      { dimensions: ['day'], dateGrain: 'month', measures: ['revenue'] },
      `SELECT strftime('%Y-%m', day), round(sum(amount), 2) FROM orders GROUP BY 1 ORDER BY 1`,
    ],
    [
      'top 5 products',
      {
        dimensions: ['product.name'],
        measures: ['revenue'],
        sort: [{ field: 'revenue', direction: 'desc' }],
        limit: 5,
      },
      `SELECT p.name, round(sum(amount), 2) FROM ${JOINED} GROUP BY 1 ORDER BY 2 DESC LIMIT 5`,
    ],
    [
      'orders last week',
      { measures: ['count'], filters: [{ field: 'day', value: 'last week' }] },
      `SELECT count(*) FROM orders WHERE day BETWEEN '2025-04-07' AND '2025-04-13'`,
    ],
    [
      'weeks since March',
      {
        dimensions: ['day'],
        dateGrain: 'week',
        measures: ['count'],
        filters: [{ field: 'day', op: '>', value: '2025-02' }],
      },
      `SELECT date(day, 'weekday 0', '-6 days'), count(*) FROM orders WHERE day >= '2025-03-01' GROUP BY 1 ORDER BY 1`,
    ],
    [
      'every aggregate through two joins',
      {
        dimensions: ['maker.name'],
        measures: ['list_value', 'count(amount)', 'count_distinct(day)', 'min(day)', 'max(amount)', 'avg(quantity)'],
      },
      `SELECT m.name, sum(quantity * price), count(amount), count(DISTINCT day), min(day), max(amount),
        format('%.15g', avg(quantity)) FROM ${JOINED} GROUP BY 1 ORDER BY 1 NULLS LAST`,
    ],
    [
      'a filter on a total',
      { dimensions: ['product_id'], measures: ['count'], filters: [{ field: 'count', op: '>=', value: 925 }] },
      'SELECT product_id, count(*) FROM orders GROUP BY 1 HAVING count(*) >= 925 ORDER BY 1',
    ],
    [
      'rows that pass several filters',
      {
        dimensions: ['id', 'amount'],
        filters: [
          { field: 'product.name', op: 'not_in', value: ['商品　１', '商品 2'] },
          { field: 'amount', op: 'between', value: [-50, '10.5'] },
        ],
      },
      `SELECT o.id, amount FROM ${JOINED} WHERE p.name NOT IN ('商品 1', '商品 2') AND amount BETWEEN -50 AND 10.5`,
    ],
    [
      'totals of nothing',
      { measures: ['count', 'revenue'], filters: [{ field: 'day', value: 2019 }] },
      `SELECT count(*), sum(amount) FROM orders WHERE day LIKE '2019%'`,
    ],
  ])('%s', async (_, query, sql) => {
    const rows = (await ask(query)).split('\n').slice(3);
    const expected = stringify(db.prepare(sql).raw().all(), { eof: false });
    expect(expected).not.toBe('');
    expect(rows.filter((row) => !row.startsWith('[Cut')).join('\n')).toBe(expected);
  });
});

describe('a result', () => {
  it('says when the limit cut it, and only then', async () => {
    const query = { dimensions: ['product_id'], measures: ['count'] };
    expect(await ask({ ...query, limit: 12 })).toMatch(/\n\[Cut: 12 of 13 rows are shown/);
    expect(await ask({ ...query, limit: 13 })).not.toContain('Cut');
  });

  it('spells out the days that it counted, and reports its time and source', async () => {
    const filters = [{ field: 'day', value: 'last month' }];
    const { text, queryMs, citations } = await call('query', { topic: 'orders', measures: ['count'], filters });
    expect(text).toMatch(/^Filters: day = 2025-03-01\.\.2025-03-31\nRows: 1\ncount\n\d+$/);
    expect(queryMs).toBeGreaterThan(0);
    expect(citations).toEqual([{ source: '/sources/orders.csv', text }]);
  });

  it.each<[object, string]>([
    [{ topic: 'sales', measures: ['count'] }, 'Topics: orders'],
    [{ dimensions: ['constructor'] }, 'no field "constructor". Fields: id, day'],
    [{ measures: ['profit'] }, 'Measures: revenue'],
    [{ measures: ['sum(product.name)'] }, 'type number'],
    [{ measures: ['count'], sort: [{ field: 'day' }] }, 'one of the query'],
    [{ measures: ['count'], filters: [{ field: 'day', value: '03/04/2025' }] }, 'not a period'],
    [{ measures: ['count'], filters: [{ field: 'amount', op: 'between', value: 1 }] }, 'two values'],
    [{ measures: ['count'], filter: [] }, 'Unrecognized key'],
  ])('is refused for %j', async (query, message) => {
    await expect(ask(query)).rejects.toThrow(message);
  });
});

describe('a period, on Sunday 31 March 2024', () => {
  const today = { date: '2024-03-31', timeZone: 'America/New_York' };

  it.each([
    ['yesterday', '2024-03-30', '2024-03-30'],
    ['this week', '2024-03-25', '2024-03-31'],
    ['Last_Month', '2024-02-01', '2024-02-29'],
    ['last quarter', '2023-10-01', '2023-12-31'],
    ['last 7 days', '2024-03-24', '2024-03-30'],
    ['next 2 months', '2024-04-01', '2024-05-31'],
    ['2 years ago', '2022-01-01', '2022-12-31'],
    ['year to date', '2024-01-01', '2024-03-31'],
    ['2023-Q3', '2023-07-01', '2023-09-30'],
    ['2023年2月', '2023-02-01', '2023-02-28'],
    ['2024/4/1', '2024-04-01', '2024-04-01'],
  ])('%s is %s to %s', (text, first, last) => {
    expect(periodOf(text, { today, weekStart: 'monday' })).toEqual([first, last]);
  });

  it('follows a week that starts on Sunday', () => {
    expect(periodOf('last week', { today, weekStart: 'sunday' })).toEqual(['2024-03-24', '2024-03-30']);
  });
});

describe('validateTopics', () => {
  it('accepts a sound topic', async () => {
    expect(await validateTopics([topic])).toEqual([]);
    expect(await validateTables([topic], sourcesDir)).toEqual([]);
  });

  it('names each fault by its place', async () => {
    const broken = Topic.parse({
      ...topic,
      joins: [{ ...topic.joins[0], to: 'maker_id' }],
      measures: { total: { aggregate: 'sum' } },
      sample_queries: [{ prompt: 'By colour', query: { dimensions: ['colour'] } }],
    });
    const problems = [
      ...(await validateTopics([topic, broken])),
      ...(await validateTables([topic, broken], sourcesDir)),
    ];
    expect(problems.map(({ path, message }) => `${path}: ${message.en}`)).toEqual([
      'topics.1.name: Two topics are named "orders".',
      'topics.1.measures.total: The measure "total" needs a field.',
      expect.stringMatching(/^topics.1.sample_queries.0: There is no field "colour"/),
      expect.stringMatching(/^topics.1.table: \/sources\/products.csv, row 5: maker_id "0" is on an earlier row/),
    ]);
  });
});

describe('pricingTable2024', () => {
  const rates = toolsOn(
    folderOf({
      '料金表/2024.csv':
        '年度,エリア,プラン,基本料金(円)\n2024年度,東京,スタンダード,"1,180.00"\n2024年度,関西,スタンダード,990\n',
      'rates-2025.csv': 'Fiscal Year;Area;Plan;Basic\nFY2025;Tokyo;Standard;1240\n',
      'exchange-rates.csv': 'currency,rate\nUSD,150\n',
    }),
  );

  it('finds a rate in whichever table has it, as it is written', async () => {
    const { text, citations } = await rates('pricingTable2024', { year: 2024, area: '東京' });
    expect(text).toMatch(/\nRows: 1\n.*\n2024年度,東京,スタンダード,"1,180.00"$/);
    expect(citations?.map(({ source }) => source)).toEqual(['/sources/料金表/2024.csv']);
    expect((await rates('pricingTable2024', { year: '2025', plan: 'standard' })).text).toMatch(/Standard,1240$/);
  });

  it('lists what is on offer when nothing matches', async () => {
    expect((await rates('pricingTable2024', { area: 'Paris' })).text).toMatch(/^No rate matches[^]*Tokyo[^]*関西/);
  });

  it.each([
    '2024',
    '"2,024"',
    '2.024',
    '2 024',
    '2024.0',
    'FY24',
    'FY 2024',
    '２０２４年度',
    '令和6年度',
    'R6',
    '2024-2025',
  ])('finds 2024, and no other year, where the year is written %s', async (year) => {
    const call = toolsOn(folderOf({ 'rates.csv': `year,area,plan,fee (yen)\n${year},Tokyo,Night,990\n` }));
    expect((await call('pricingTable2024', { year: 2024 })).text).toMatch(/,fee \(yen\)\n.*,Tokyo,Night,990$/);
    expect((await call('pricingTable2024', { year: 2025 })).text).toMatch(/^No rate matches/);
  });

  it.each([
    [',Tokyo,Green,880', 'row 3: 年度 is empty'],
    ['2024,,Green,880', 'row 3: エリア is empty'],
    ['〃,Tokyo,Green,880', 'row 3: "〃" is not a year'],
  ])('refuses the row %s, which no lookup would find', async (row, cause) => {
    const folder = folderOf({ 'rates.csv': `年度,エリア,プラン,料金\n2024,Tokyo,Night,990\n${row}\n` });
    expect((await validateRateTables(folder))[0]?.message.en).toContain(cause);
  });

  it('says how to add a table', async () => {
    expect((await validateRateTables(sourcesDir))[0]?.message.en).toContain('no rate table');
  });
});
