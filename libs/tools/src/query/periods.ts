import type { DateGrain, Today, Topic } from '@pxchat/contracts';
import { DateTime } from 'luxon';
import { fold, invalid } from './basics';
import { readDate } from './notations';

export interface Calendar {
  today: Today;
  weekStart: Topic['week_start'];
}

/** The first and the last day, as ISO text. */
export type Period = [string, string];

const UNIT = '(day|week|month|quarter|year)';
const NEIGHBOUR = new RegExp(`^(this|last|next) ${UNIT}$`);
const SPAN = new RegExp(`^(last|next) ([1-9]\\d{0,3}) ${UNIT}s?$`);
const AGO = new RegExp(`^(\\d{1,4}) ${UNIT}s? ago$`);
const TO_DATE = new RegExp(`^${UNIT} to date$`);
const DAYS = new Map([
  ['yesterday', 'last day'],
  ['today', 'this day'],
  ['tomorrow', 'next day'],
]);

function dayOf(iso: string): DateTime {
  return DateTime.fromISO(iso, { zone: 'utc' });
}

function iso(day: DateTime): string {
  return day.toISODate() ?? '';
}

function startOf(day: DateTime, unit: DateGrain, weekStart: Calendar['weekStart']): DateTime {
  return unit === 'week' && weekStart === 'sunday' ? day.minus({ days: day.weekday % 7 }) : day.startOf(unit);
}

/** The group that a date falls in. Labels sort in time order, and a week goes by its first day. */
export function grainLabel(date: string, grain: DateGrain, weekStart: Calendar['weekStart']): string {
  if (grain === 'week') return iso(startOf(dayOf(date), grain, weekStart));
  if (grain === 'quarter') return `${date.slice(0, 4)}-Q${Math.ceil(Number(date.slice(5, 7)) / 3)}`;
  return date.slice(0, { day: 10, month: 7, year: 4 }[grain]);
}

/** The days that a filter's value stands for, counted from the run's frozen date. */
export function periodOf(value: string, { today, weekStart }: Calendar): Period {
  const folded = fold(value).replace(/[\s_]+/g, ' ');
  const text = DAYS.get(folded) ?? folded;
  const units = (unit: string | undefined, first: number, last = first, from = today.date): Period => {
    const grain = unit as DateGrain;
    const start = startOf(dayOf(from), grain, weekStart);
    return [iso(start.plus({ [grain]: first })), iso(start.plus({ [grain]: last + 1 }).minus({ days: 1 }))];
  };

  let parts: RegExpExecArray | null;
  if ((parts = NEIGHBOUR.exec(text))) return units(parts[2], ['last', 'this', 'next'].indexOf(parts[1] ?? '') - 1);
  if ((parts = SPAN.exec(text))) {
    return parts[1] === 'last' ? units(parts[3], -Number(parts[2]), -1) : units(parts[3], 1, Number(parts[2]));
  }
  if ((parts = AGO.exec(text))) return units(parts[2], -Number(parts[1]));
  if ((parts = TO_DATE.exec(text))) return [units(parts[1], 0)[0], today.date];
  if ((parts = /^(\d{4})年?$/.exec(text))) return units('year', 0, 0, `${parts[1]}-01-01`);
  if ((parts = /^(\d{4})[- ]?q([1-4])$/.exec(text))) {
    const quarter = Number(parts[2]) - 1;
    return units('quarter', quarter, quarter, `${parts[1]}-01-01`);
  }
  const date = readDate(value, today.timeZone);
  if (date) return units(/^\d{4}[-/.年]\d{1,2}月?$/.test(text) ? 'month' : 'day', 0, 0, date);
  throw invalid(
    `"${value}" is not a period. Use a form such as 2024-04-01, 2024-04, 2024-Q2, 2024, last week or last 30 days.`,
    `「${value}」は期間として読めません。2024-04-01、2024-04、2024-Q2、2024、last week、last 30 days の形で指定してください。`,
  );
}
