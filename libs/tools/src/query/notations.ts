import { say, type Message, type TopicTable } from '@pxchat/contracts';
import { DateTime } from 'luxon';
import { fold } from './basics';

/** One way to read a cell. It gives `undefined` for a cell that is not written that way. */
export type Notation = (cell: string) => string | number | undefined;

/** The notations that a column may be in. One of them must fit every cell. */
export interface Reading {
  notations: Notation[];
  /** Whether the first notation is taken where several fit. */
  prefersFirst: boolean;
  unreadable: Message;
  ambiguous: Message;
}

const MAX_CELL_CHARS = 64;
const POINT =
  /^(\d+|[1-9]\d{0,2}(,\d{3})+|[1-9]\d?(,\d{2})+,\d{3}|[1-9]\d{0,2}([ '’]\d{3})+|(?=\.\d))(\.\d*)?(e[+-]?\d+)?$/;

/** A number with a decimal point, and perhaps groups of digits, a currency or an accountant's minus. */
export function readNumber(cell: string): number | undefined {
  if (cell.length > MAX_CELL_CHARS) return undefined;
  const bare = fold(cell).replace(/\s*([¥$€£\\]|円|\b(jpy|usd|eur|gbp)\b)\s*/g, '');
  const negative = /^(?:[-−△▲]\s*(.+)|\((.+)\)|(.+)-)$/.exec(bare);
  const digits = negative ? negative.slice(1).join('') : bare.replace(/^\+/, '');
  if (!POINT.test(digits)) return undefined;
  const value = Number(digits.replace(/[, '’]/g, ''));
  // Past 2^53 a whole number would silently become its neighbour.
  if (!Number.isFinite(value) || (/^\d+$/.test(digits) && !Number.isSafeInteger(value))) return undefined;
  return negative && value ? -value : value;
}

function readCommaNumber(cell: string): number | undefined {
  return readNumber(cell.normalize('NFKC').replace(/[.,]/g, (mark) => (mark === '.' ? ',' : '.')));
}

export function numberReading({ decimal }: TopicTable, separator: string): Reading {
  const notations = { '.': readNumber, ',': readCommaNumber };
  return {
    notations: decimal ? [notations[decimal]] : Object.values(notations),
    // Spreadsheets separate by `;` where the decimal mark is a comma.
    prefersFirst: separator !== ';',
    unreadable: say('is not a number, or not written as the others are', '数値でないか、他の行と書き方が違います'),
    ambiguous: say(
      'can be read in two ways. Set decimal to "." or "," on the table',
      '2通りに読めます。表の decimal に "." か "," を指定してください',
    ),
  };
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const ERA_BEFORE: Record<string, number> = { 令和: 2018, r: 2018, 平成: 1988, h: 1988 };
const TIME = /[t\s]\s*\d{1,2}:\d{2}(:\d{2}(\.\d+)?)?\s*([ap]m)?$/;
const INSTANT = /^\d{4}-\d\d-\d\d[t ][\d:.]+ ?(z|[+-]\d\d(:?\d\d)?)$/;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? |\s*\([^)]*\)$/;
const DATE_FORMS = [
  /^(?<year>\d{4})[-/.年]\s?(?<month>\d{1,2})(?:[-/.月]\s?(?<day>\d{1,2})日?|月)?$/,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)$/,
  /^(?<era>令和|平成|r|h)(?<year>\d{1,2}|元)[-/.年](?<month>\d{1,2})[-/.月](?<day>\d{1,2})日?$/,
  /^(?<day>\d{1,2})(?:st|nd|rd|th)?[- ](?<month>[a-z]{3,})\.?,?[- ](?<year>\d{4})$/,
  /^(?<month>[a-z]{3,})\.? (?<day>\d{1,2})(?:st|nd|rd|th)?,? (?<year>\d{4})$/,
];
const YEAR_LAST = {
  dmy: /^(?<day>\d{1,2})[-/.](?<month>\d{1,2})[-/.](?<year>\d{4})$/,
  mdy: /^(?<month>\d{1,2})[-/.](?<day>\d{1,2})[-/.](?<year>\d{4})$/,
};

/** The first year in a cell, also where a spreadsheet grouped its digits or it is FY24 or 令和6年度. */
export function readYear(cell: string): number | undefined {
  const text = fold(cell.slice(0, MAX_CELL_CHARS));
  const [, era, ofEra] = /^(令和|平成|r|h|fy) ?(\d{1,2}|元)(?![,.' ]?\d)/.exec(text) ?? [];
  if (era) return (ERA_BEFORE[era] ?? 2000) + (ofEra === '元' ? 1 : Number(ofEra));
  const [, thousands, rest] = /(?<!\d)([12])[,.'’ ]?(\d{3})(?!\d)/.exec(text) ?? [];
  return thousands ? Number(thousands + rest) : undefined;
}

/** The day of a date or a time, as ISO text. A time with an offset falls on its day in `timeZone`. */
export function readDate(cell: string, timeZone: string, order?: keyof typeof YEAR_LAST): string | undefined {
  if (cell.length > MAX_CELL_CHARS) return undefined;
  const folded = fold(cell);
  if (INSTANT.test(folded)) {
    const instant = folded
      .toUpperCase()
      .replace(/(?<=^.{10}) /, 'T')
      .replace(' ', '');
    return DateTime.fromISO(instant, { zone: timeZone }).toISODate() ?? undefined;
  }
  const text = folded.replace(TIME, '').replace(WEEKDAY, '').trim();
  const forms = order ? [...DATE_FORMS, YEAR_LAST[order]] : DATE_FORMS;
  const parts = forms.find((form) => form.test(text))?.exec(text)?.groups;
  if (!parts) return undefined;
  const { era = '', year = '', month = '', day = '1' } = parts;
  const date = DateTime.utc(
    (ERA_BEFORE[era] ?? 0) + (year === '元' ? 1 : Number(year)),
    Number(month) || MONTHS.findIndex((name) => name.startsWith(month)) + 1,
    Number(day),
  );
  return date.toISODate() ?? undefined;
}

export function dateReading({ date_order }: TopicTable, timeZone: string): Reading {
  const orders = date_order ? [date_order] : (['dmy', 'mdy'] as const);
  return {
    notations: orders.map((order) => (cell) => readDate(cell, timeZone, order)),
    prefersFirst: false,
    unreadable: say(
      'is not a date with a four-digit year, or not written as the others are',
      '年が4桁の日付でないか、他の行と書き方が違います',
    ),
    ambiguous: say(
      'can be read in two ways. Set date_order to dmy or mdy on the table',
      '2通りに読めます。表の date_order に dmy か mdy を指定してください',
    ),
  };
}
