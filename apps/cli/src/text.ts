import { stripVTControlCharacters } from 'node:util';
import type { Message } from '@pxchat/contracts';

/** Control characters other than line feed and tab, and the marks that reorder what a terminal shows. */
const CONTROLS = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\u{20000}-\u{3fffd}]|\p{EPres}/u;
const WIDEST_CELL = 60;

/** Text that a terminal shows and does not obey. */
export function plain(text: string): string {
  return stripVTControlCharacters(text).replace(CONTROLS, '');
}

export function jsonText(value: unknown, isCompact = false): string {
  const text = JSON.stringify(
    value ?? null,
    (_, item: unknown) => (typeof item === 'string' ? item.toWellFormed() : item),
    isCompact ? 0 : 2,
  );
  return text.replace(CONTROLS, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** A message in the language of the user's locale. */
export function local(text: string | Message): string {
  if (typeof text === 'string') return text;
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  return (LC_ALL || LC_MESSAGES || LANG)?.startsWith('ja') ? text.ja : text.en;
}

export function percent(rate: number): string {
  return `${Number((rate * 100).toFixed(1))}%`;
}

export function usd(amount: number | null): string {
  return amount === null ? 'unknown' : `$${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`;
}

/** An instant in the user's time zone, to the minute. */
export function localTime(time: string | null): string {
  return time === null ? '' : new Date(time).toLocaleString('sv').slice(0, 16);
}

type Cell = string | number | boolean | null | undefined | readonly string[];

function cellText(cell: Cell): string {
  if (typeof cell === 'boolean') return cell ? 'yes' : 'no';
  return Array.isArray(cell) ? cell.join(', ') : String(cell ?? '');
}

/** One line of at most `most` columns, and how many it takes. */
function fit(cell: Cell, most: number): { text: string; width: number } {
  let [text, width] = ['', 0];
  for (const character of plain(cellText(cell).slice(0, most * 8)).replace(/\s+/g, ' ')) {
    const columns = WIDE.test(character) ? 2 : /\p{M}/u.test(character) ? 0 : 1;
    if (width + columns >= most) return { text: `${text}…`, width: width + 1 };
    text += character;
    width += columns;
  }
  return { text, width };
}

/** Aligned columns, each named by its key. Long cells are cut, since `--json` has them whole. */
export function table<Row>(rows: readonly Row[], columns: Record<string, (row: Row) => Cell>, empty = 'None.'): string {
  if (rows.length === 0) return empty;
  const readers = Object.values(columns);
  const lines = [Object.keys(columns), ...rows.map((row) => readers.map((read) => read(row)))].map((cells) =>
    cells.map((cell, column) => fit(cell, column === readers.length - 1 ? WIDEST_CELL * 2 : WIDEST_CELL)),
  );
  const widths = readers.map((_, column) => lines.reduce((most, line) => Math.max(most, line[column]?.width ?? 0), 0));
  return lines
    .map((line) => line.map(({ text, width }, column) => text + ' '.repeat((widths[column] ?? 0) - width)))
    .map((cells) => cells.join('  ').trimEnd())
    .join('\n');
}

/** One record, a field a line. Empty fields are left out. */
export function fields(record: object): string {
  const entries = Object.entries(record)
    .map(([name, value]): [string, string] => {
      const isNested = typeof value === 'object' && [value].flat().some((item) => item && typeof item === 'object');
      return [name, isNested ? JSON.stringify(value) : cellText(value as Cell)];
    })
    .filter(([, text]) => !['', '{}'].includes(text));
  const width = Math.max(...entries.map(([name]) => name.length)) + 2;
  return entries.map(([name, text]) => name.padEnd(width) + text.replaceAll('\n', `\n${' '.repeat(width)}`)).join('\n');
}
