import { Weekday, type Recurrence } from '@pxchat/contracts';
import { useLanguage } from '../../shared';
import { useText } from './texts';

export function useWeekdayName(): (weekday: Weekday) => string {
  const format = new Intl.DateTimeFormat(useLanguage(), { weekday: 'long' });
  // 1 January 2024 was a Monday.
  return (weekday) => format.format(new Date(2024, 0, 1 + Weekday.options.indexOf(weekday)));
}

export function useWhen(): (recurrence: Recurrence) => string {
  const t = useText();
  const weekdayName = useWeekdayName();
  return ({ frequency, weekday, time }) =>
    frequency === 'weekly'
      ? t('when.weekly', { weekday: weekdayName(weekday ?? 'monday'), time })
      : t(`when.${frequency}`, { time });
}
