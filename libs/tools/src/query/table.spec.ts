import { describe, expect, it } from '@jest/globals';
import { TopicTable } from '@pxchat/contracts';
import { stringify } from 'csv-stringify/sync';
import * as fc from 'fast-check';
import { folderOf } from '../fixtures';
import { readDate, readNumber } from './notations';
import { loadTable } from './table';

const fields = { order_date: { type: 'date' }, item: {}, amount: { type: 'number' } };
const HEADER = 'order_date,item,amount\n';

async function load(text: string, options: object = {}): Promise<unknown[]> {
  const spec = TopicTable.parse({ table: 't.csv', fields, ...options });
  const { columns } = await loadTable(folderOf({ 't.csv': text }), spec, 'Asia/Tokyo');
  return [...columns.values()];
}

describe('a table as people save it', () => {
  const clean = [
    ['2024-04-01', '2024-04-13'],
    ['007', 'お茶'],
    [1200, -3.5],
  ];

  it.each([
    ['a BOM and CRLF', '\ufefforder_date,item,amount\r\n2024-04-01,007,1200\r\n2024-04-13,お茶,-3.5\r\n'],
    ['a title and empty rows', `"Orders", April\n\n${HEADER},,\n2024/4/1,007,"1,200"\n\n2024/4/13,お茶,(3.50)\n,,\n`],
    [
      'tabs and loose headers',
      'Order Date\t ＩＴＥＭ \tAmount\t\n2024年4月1日\t007\t￥１，２００\t\n2024.4.13\tお茶\t▲3.5\t',
    ],
    ['a European spreadsheet', 'sep=;\norder_date;item;amount\n01.04.2024;007;1.200\n13.04.2024;お茶;-3,5 €\n'],
    ['an American one', `${HEADER}4/1/2024 9:30 AM,007,"$1,200.00"\n4/13/2024 11:00 PM,お茶,-$3.50`],
    ['two files joined', `${HEADER}2024-04-01,007,1.2E+03\n${HEADER}2024-04-12T15:00:00Z,お茶,−3.5\n`],
  ])('reads the same with %s', async (_, text) => {
    expect(await load(text)).toEqual(clean);
  });

  it('takes the topic’s word where the file is ambiguous', async () => {
    const text = 'order_date;item;amount\n01/04/2024;x;1,200\n';
    expect(await load(text, { date_order: 'dmy', decimal: ',' })).toEqual([['2024-04-01'], ['x'], [1.2]]);
  });

  it.each([
    [`${HEADER}01/04/2024,x,1\n`, /row 2: "01\/04\/2024" in order_date .* date_order/],
    ['order_date;item;amount\n2024-04-01;x;1,200\n', /row 2: "1,200" in amount .* decimal/],
    [`${HEADER}2024-04-01,x,1.5\n2024-04-01,x,"1,5"\n`, /row 3: "1,5" in amount is not a number/],
    [`${HEADER}2024-02-30,x,1\n`, /row 2: "2024-02-30" in order_date is not a date/],
    [`${HEADER}2024-04-01,x,1,200\n`, /row 2: it has more cells/],
    [`${HEADER}2024-04-01,x,1\n,合計,1\n`, /row 3: "合計" looks like a total/],
    [`${HEADER}2024-04-01,"x,1\n2024-04-02,y,2\n`, /row 2: Quote Not Closed/],
    [`${HEADER}2024-04-01,"x,1\n2024-04-02,5" y,2\n`, /row 2: a cell opens with a quote/],
    ['order_date,item,total\n', /no column "amount". Row 1 reads: order_date, item, total/],
    ['order_date,item,amount,Amount\n', /two columns are named "amount"/],
    ['', /is empty/],
  ])('refuses %j by its cause', async (text, message) => {
    await expect(load(text)).rejects.toThrow(message);
  });

  it('keeps any text under any separator', async () => {
    const text = fc.string({ unit: fc.constantFrom(...'aあ,;\t|"\n '), minLength: 1 }).map((inner) => `<${inner}>`);
    const property = fc.asyncProperty(fc.array(text), fc.constantFrom(...',;\t|'), async (items, delimiter) => {
      const rows = items.map((item) => ['2024-04-01', item, 1]);
      expect((await load(stringify([Object.keys(fields), ...rows], { delimiter })))[1]).toEqual(items);
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

describe('a cell', () => {
  it('gives back any amount that a locale wrote', async () => {
    const property = fc.property(fc.integer(), fc.constantFrom('en-US', 'en-IN', 'de-CH', 'ja-JP'), (cents, locale) => {
      expect(readNumber((cents / 100).toLocaleString(locale))).toBe(cents / 100);
    });
    await fc.assert(property, { seed: 1 });
  });

  it.each(['12%', '1,23', '0x10', '1e999', '9007199254740993', '.', '¥'])('%s is not a number', (cell) => {
    expect(readNumber(cell)).toBeUndefined();
  });

  it.each(['20240401', '1-Apr-2024', 'Monday, April 1st, 2024', '令和6年4月1日', '2024/04/01(月)', '2024-04-01T23:59'])(
    '%s is 1 April 2024',
    (cell) => {
      expect(readDate(cell, 'UTC')).toBe('2024-04-01');
    },
  );
});
