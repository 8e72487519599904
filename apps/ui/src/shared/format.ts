import type { Language } from '@pxchat/contracts';
import { useMemo } from 'react';
import { useLanguage } from './i18n';
import { useCommonText } from './texts';

export interface Format {
  number(value: number, digits?: number): string;
  /** A rate from 0 to 1. Short of all, it never rounds up to 100%. */
  percent(rate: number): string;
  /** A difference of two rates, in signed percentage points. */
  points(delta: number): string;
  /** The 95% interval of a rate. */
  interval(ends: number[]): string;
  /** `null` is an unknown cost, never zero. */
  usd(amount: number | null): string;
  duration(ms: number): string;
  dateTime(time: string): string;
  list(items: string[]): string;
}

/** The browser's own region (en-GB, en-AU) decides the order of dates where it speaks the chosen language. */
function localeOf(language: Language): string {
  return navigator.languages.find((tag) => tag.startsWith(`${language}-`) && !tag.includes('@')) ?? language;
}

const UNITS = [
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;

export function useFormat(): Format {
  const language = useLanguage();
  const t = useCommonText();
  return useMemo(() => {
    const locale = localeOf(language);
    const write = (value: number, options: Intl.NumberFormatOptions): string => value.toLocaleString(locale, options);
    const percent = (rate: number): string =>
      write(rate < 1 ? Math.min(rate, 0.999) : rate, { style: 'percent', maximumFractionDigits: 1 });
    return {
      number: (value, digits = 0) => write(value, { minimumFractionDigits: digits, maximumFractionDigits: digits }),
      percent,
      interval: ([low = 0, high = 1]) => t('interval', { low: percent(low), high: percent(high) }),
      points: (delta) =>
        t('points', { value: write(delta * 100, { signDisplay: 'exceptZero', maximumFractionDigits: 1 }) }),
      usd: (amount) =>
        amount === null
          ? t('unknown')
          : write(amount, {
              style: 'currency',
              currency: 'USD',
              ...(amount !== 0 && Math.abs(amount) < 0.1 && { maximumSignificantDigits: 2 }),
            }),
      duration: (ms) => {
        const [unit, size] = UNITS.find(([, size]) => Math.abs(ms) >= size) ?? ['millisecond', 1];
        return write(ms / size, { style: 'unit', unit, maximumFractionDigits: size > 1 && ms < 10 * size ? 1 : 0 });
      },
      dateTime: (time) => new Date(time).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' }),
      list: (items) => items.join(language === 'ja' ? '、' : ', '),
    };
  }, [language, t]);
}
