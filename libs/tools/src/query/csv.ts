import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import type { Message, Refusal } from '@pxchat/contracts';
import { CsvError, parse as parseStream, type Options } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import { maxBy } from 'es-toolkit';
import type { SourceFile } from '../files/tree';
import { fold, invalid } from './basics';

const MAX_BYTES = 100 * 1024 * 1024;
const MAX_ROWS = 1_000_000;
const HEAD_BYTES = 64 * 1024;
const HEAD_ROWS = 50;
const SEPARATORS = [',', ';', '\t', '|'];
const TOTAL = /^((grand |sub)?totals?|sum|合計|総計|小計|計):?$/;
const CSV: Options = {
  bom: true,
  relax_column_count: true,
  relax_quotes: true,
  record_delimiter: ['\r\n', '\n', '\r'],
};

export interface Header {
  separator: string;
  /** Counted from 1, as in a spreadsheet. */
  row: number;
  names: string[];
}

/** A header as it is matched: whatever its case, width or spacing. */
export function headerKey(name: string): string {
  return fold(name).replace(/[\s_-]+/g, '');
}

export function rowFault(file: SourceFile, row: number, { en, ja }: Message): Refusal {
  return invalid(`${file.path}, row ${row}: ${en}`, `${file.path} の ${row} 行目: ${ja}`);
}

/**
 * The first row, under any separator, that holds the most of the wanted columns; each is a list of its possible names.
 * Looking for known names is what lets a title, a `sep=` line or empty rows stand above the header.
 */
export async function findHeader(file: SourceFile, wanted: string[][]): Promise<Header> {
  const head = await buffer(createReadStream(file.diskPath, { end: HEAD_BYTES }));
  const candidates = SEPARATORS.flatMap((separator) => {
    const rows = parse(head, { ...CSV, delimiter: separator, to: HEAD_ROWS, skip_records_with_error: true });
    return rows.map((cells, index) => ({ separator, row: index + 1, names: cells.map((cell) => cell.trim()) }));
  });
  const lacking = ({ names }: Header): string[][] => {
    const keys = new Set(names.map(headerKey));
    return wanted.filter((aliases) => !aliases.some((alias) => keys.has(headerKey(alias))));
  };
  const header = maxBy(candidates, (candidate) => -lacking(candidate).length);
  if (!header) throw invalid(`${file.path} is empty.`, `${file.path} は空です。`);
  const absent = lacking(header).map(([name]) => `"${name}"`);
  if (!absent.length) return header;
  const has = header.names.join(', ').slice(0, 500);
  throw invalid(
    `${file.path} has no column ${absent.join(', ')}. Row ${header.row} reads: ${has}`,
    `${file.path} に列 ${absent.join('、')} がありません。${header.row} 行目の内容: ${has}`,
  );
}

/** What makes a row something other than one record, so that counting it would give a wrong total. */
function faultOf(cells: string[], width: number, separator: string): Message | undefined {
  if (cells.findLastIndex(Boolean) >= width) {
    return {
      en: 'it has more cells than the header. Put quotes around a value that holds the separator.',
      ja: '見出しよりセルが多くなっています。区切り文字を含む値は引用符で囲んでください。',
    };
  }
  // Stray quotes are kept as text, but one that opens a cell swallows the rows up to the next quote.
  if (cells.some((cell) => cell.startsWith('"') && /[\r\n]/.test(cell) && cell.split(separator).length >= width)) {
    return { en: 'a cell opens with a quote that is not closed.', ja: '引用符で始まるセルが閉じられていません。' };
  }
  const filled = cells.filter(Boolean);
  const [first = ''] = filled;
  if (filled.length < width && (TOTAL.test(fold(first)) || (filled.length === 1 && width > 2))) {
    const shown = first.slice(0, 100);
    return {
      en: `"${shown}" looks like a total or a note, not a record. Remove the row.`,
      ja: `「${shown}」はデータではなく合計や注記のようです。この行を削除してください。`,
    };
  }
  return undefined;
}

export interface Cells {
  /** Each record's row in the file. */
  rows: number[];
  columns: string[][];
}

function positionOf(file: SourceFile, header: Header, column: string): number {
  const keys = header.names.map(headerKey);
  const position = keys.indexOf(headerKey(column));
  if (position === keys.lastIndexOf(headerKey(column))) return position;
  throw rowFault(file, header.row, { en: `two columns are named "${column}".`, ja: `列「${column}」が2つあります。` });
}

/** The trimmed cells of the named columns. Empty rows and repeats of the header are skipped. */
export async function readCells(file: SourceFile, header: Header, names: string[]): Promise<Cells> {
  const tooLarge = invalid(
    `${file.path} is past a table's limit of ${MAX_BYTES / 2 ** 20} MB or ${MAX_ROWS} rows.`,
    `${file.path} は表の上限（${MAX_BYTES / 2 ** 20} MB、${MAX_ROWS} 行）を超えています。`,
  );
  if ((await stat(file.diskPath)).size > MAX_BYTES) throw tooLarge;
  const columns = names.map((name) => ({ position: positionOf(file, header, name), cells: [] as string[] }));
  const width = header.names.findLastIndex(Boolean) + 1;
  const rows: number[] = [];
  let row = 0;
  const records = createReadStream(file.diskPath).compose(parseStream({ ...CSV, delimiter: header.separator }));
  try {
    for await (const record of records as AsyncIterable<string[]>) {
      const cells = record.map((cell) => cell.trim());
      if (++row <= header.row || !cells.some(Boolean)) continue;
      if (header.names.every((name, position) => name === (cells[position] ?? ''))) continue;
      const fault = faultOf(cells, width, header.separator);
      if (fault) throw rowFault(file, row, fault);
      if (rows.push(row) > MAX_ROWS) throw tooLarge;
      for (const column of columns) column.cells.push(cells[column.position] ?? '');
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw rowFault(file, Number(error.records) + 1, {
      en: error.message,
      ja: `CSV として読めません（${error.message}）`,
    });
  }
  return { rows, columns: columns.map(({ cells }) => cells) };
}
