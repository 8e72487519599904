import type { Message, Refusal, TopicTable } from '@pxchat/contracts';
import { Cache } from '../cache';
import { fileAt, type SourceFile } from '../files/tree';
import { eachRow, memoize, type Value } from './basics';
import { findHeader, readCells, rowFault } from './csv';
import { dateReading, numberReading, type Reading } from './notations';

export interface Table {
  file: SourceFile;
  /** Each record's row in the file. */
  rows: number[];
  columns: Map<string, Value[]>;
}

const CACHED_CELLS = 20_000_000;
const NOTHING = /^([-–—ー－]*|#?n\/?a|null|none|nan)$/i;

const tables = new Cache<Table>(CACHED_CELLS, ({ rows, columns }) => rows.length * columns.size);

/** Reads a whole column in one notation, so that `1,200` is settled by its neighbours and never row by row. */
async function readColumn(
  cells: string[],
  { notations, prefersFirst, unreadable, ambiguous }: Reading,
  fault: (record: number, why: Message) => Refusal,
): Promise<Value[]> {
  let fitting = notations.map((notation) => ({ read: memoize(notation), values: [] as Value[] }));
  await eachRow(cells.length, (record) => {
    const cell = cells[record] ?? '';
    fitting = fitting.filter(({ read, values }) => {
      const value = NOTHING.test(cell) ? null : read(cell);
      return value !== undefined && values.push(value);
    });
    if (!fitting.length) throw fault(record, unreadable);
  });
  const [first = [], second] = fitting.map(({ values }) => values);
  const doubtful = second && !prefersFirst ? first.findIndex((value, record) => value !== second[record]) : -1;
  if (doubtful >= 0) throw fault(doubtful, ambiguous);
  return first;
}

async function readTable(file: SourceFile, spec: TopicTable, timeZone: string): Promise<Table> {
  const fields = Object.entries(spec.fields).map(([name, { type, column = name }]) => ({ name, type, column }));
  const names = fields.map(({ column }) => column);
  const wanted = names.map((name) => [name]);
  const header = await findHeader(file, wanted);
  const { rows, columns } = await readCells(file, header, names);
  const readings = { number: numberReading(spec, header.separator), date: dateReading(spec, timeZone) };
  const table: Table = { file, rows, columns: new Map() };
  for (const [index, { name, type, column }] of fields.entries()) {
    const cells = columns[index] ?? [];
    const fault = (record: number, why: Message): Refusal => {
      const cell = cells[record]?.slice(0, 100);
      const message = { en: `"${cell}" in ${column} ${why.en}.`, ja: `${column} の「${cell}」は${why.ja}。` };
      return rowFault(file, rows[record] ?? 0, message);
    };
    const values = type === 'text' ? cells.map((cell) => cell || null) : await readColumn(cells, readings[type], fault);
    table.columns.set(name, values);
  }
  return table;
}

/** A table's declared fields, typed. A cell that cannot be read is refused by its row, never skipped. */
export async function loadTable(sourcesDir: string | null, spec: TopicTable, timeZone: string): Promise<Table> {
  const file = await fileAt(sourcesDir, spec.table);
  const key = JSON.stringify([file.diskPath, spec.fields, spec.decimal, spec.date_order, timeZone]);
  return tables.get(key, () => readTable(file, spec, timeZone));
}
