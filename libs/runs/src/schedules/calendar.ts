import { type Recurrence, Weekday } from '@pxchat/contracts';
import type { ScheduleRow } from '@pxchat/store';
import { DateTime } from 'luxon';

export interface DueDay {
  localDate: string;
  at: Date;
}

export function dueWeekdays({ frequency, weekday }: Recurrence): Weekday[] {
  return Weekday.options.filter(
    (day, index) => frequency === 'daily' || (frequency === 'weekdays' ? index < 5 : day === weekday),
  );
}

/** The due days of the week before and after a moment. A skipped time moves on with the clocks; a repeated one is its first. */
function dueAround(recurrence: Recurrence, moment: Date): DueDay[] {
  const { time, timeZone: zone } = recurrence;
  const weekdays = dueWeekdays(recurrence).map((day) => Weekday.options.indexOf(day) + 1);
  const today = DateTime.fromJSDate(moment, { zone }).setZone('utc', { keepLocalTime: true });
  return Array.from({ length: 17 }, (_, index) => today.plus({ days: index - 8 }))
    .filter(({ weekday }) => weekdays.includes(weekday))
    .map((day) => {
      const localDate = day.toFormat('yyyy-MM-dd');
      const readings = DateTime.fromISO(`${localDate}T${time}`, { zone }).getPossibleOffsets();
      return { localDate, at: new Date(Math.min(...readings.map((reading) => reading.toMillis()))) };
    });
}

export function nextDueDay(recurrence: Recurrence, after: Date): DueDay {
  return dueAround(recurrence, after).find(({ at }) => at > after) as DueDay;
}

/** The day that a trigger at this moment stands for. It is only ever the latest, so downtime costs at most one run. */
export function dueDay(
  { recurrence, enabled, dueAfter }: Pick<ScheduleRow, 'recurrence' | 'enabled' | 'dueAfter'>,
  moment: Date,
): DueDay | null {
  const latest = dueAround(recurrence, moment).findLast(({ at }) => at <= moment);
  return enabled && latest && latest.at > new Date(dueAfter) ? latest : null;
}
