import { LIMITS, say } from '@pxchat/contracts';
import { CsvError, type Options, parse } from 'csv-parse/sync';
import { Budget, CELLS, COLUMNS, FILE_LIMITS, ROWS, tooMany } from '../limits';
import { badRows } from '../problems';
import type { SheetRow } from './source';

const SEPARATOR_LINE = /^"?sep=(.)"?(?:\r|\n)/i;
const STRICT: Options = { record_delimiter: ['\r\n', '\n', '\r'], relax_column_count: true };

export interface Dialect {
  delimiter: string;
  /** Typed by hand, with a space after each separator. */
  ltrim: boolean;
}

function unclosedQuote(row: number): Error {
  const message = say(
    'A cell opens with a quote (") that is never closed. Close it, and write a quote inside the cell as "".',
    '引用符（"）で始まるセルが閉じられていません。引用符を閉じ、セル内の引用符は "" と書いてください。',
  );
  return badRows([{ row, message }]);
}

/** Stray quotes are kept as text, but one that opens a cell would swallow the rows up to the next quote. */
function swallowsRows(cells: string[], raw: string, dialect: Dialect): boolean {
  if (!cells.some((cell) => cell.startsWith('"') && /[\r\n]/.test(cell))) return false;
  try {
    parse(raw, { ...STRICT, ...dialect });
    return false;
  } catch {
    return true;
  }
}

/** The rows that hold anything. */
export function readCsvRows(text: string, dialect: Dialect): SheetRow[] {
  const rows: SheetRow[] = [];
  const rowBudget = new Budget(LIMITS.importRows + FILE_LIMITS.rowsAboveHeader + 1, ROWS);
  const cellBudget = new Budget(FILE_LIMITS.cells, CELLS);
  let row = 0;
  const keep = ({ record: cells, raw }: { record: string[]; raw: string }): null => {
    row += 1;
    cellBudget.spend(cells.length);
    const width = cells.findLastIndex((cell) => cell.trim() !== '') + 1;
    if (width === 0) return null;
    if (width > FILE_LIMITS.columns) throw tooMany(FILE_LIMITS.columns, COLUMNS);
    if (swallowsRows(cells, raw, dialect)) throw unclosedQuote(row);
    rowBudget.spend(1);
    rows.push({ row, cells });
    return null;
  };
  try {
    parse(text, { ...STRICT, ...dialect, relax_quotes: true, raw: true, on_record: keep as never });
  } catch (error) {
    throw error instanceof CsvError ? unclosedQuote(row + 1) : error;
  }
  return rows;
}

/** The top of the file as each likely separator would split it, the likeliest first. */
export function sampleCsv(text: string, usual: string): { dialect: Dialect; rows: SheetRow[] }[] {
  const named = SEPARATOR_LINE.exec(text)?.[1];
  const top = text.slice(0, 1 << 18);
  return [...new Set(named ? [named] : [usual, ',', ';', '\t', '|'])].map((delimiter) => {
    const dialect = { delimiter, ltrim: false };
    const records = parse(top, { ...STRICT, ...dialect, relax_quotes: true, skip_records_with_error: true, to: 200 });
    const rows = records.map((cells, index) => ({ row: index + 1, cells }));
    return { dialect, rows: rows.filter(({ cells }) => cells.some((cell) => cell.trim() !== '')) };
  });
}
