import { type Message, say } from '@pxchat/contracts';

const MAX_KEYS = 10;
const MAX_DIGITS = 6;

/** A rate in hundredths, with the digits it takes to tell it from `limit`: 89.96% is never said to be "90%, below 90%". */
function hundredths(rate: number, limit: number): number {
  const rounded = (value: number, digits: number): number => Number((value * 100).toFixed(digits));
  for (let digits = 1; digits <= MAX_DIGITS; digits++) {
    if (rounded(rate, digits) !== rounded(limit, digits)) return rounded(rate, digits);
  }
  return rounded(rate, MAX_DIGITS);
}

/** Without a `limit` to tell it from, the rate is one that a person set, and is given in full. */
export function percent(rate: number, limit = rate): string {
  return `${hundredths(rate, limit)}%`;
}

export function points(difference: number, limit = difference): Message {
  const size = hundredths(difference, limit);
  return say(counted(size, 'point'), `${size}ポイント`);
}

export function signed(difference: number): string {
  const size = hundredths(Math.abs(difference), 0);
  return size === 0 ? '0' : `${difference < 0 ? '-' : '+'}${size}`;
}

export function pText(pValue: number): string {
  return pValue < 0.001 ? 'p < 0.001' : `p = ${Number(pValue.toPrecision(3))}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function listKeys(keys: readonly string[]): Message {
  const shown = keys.slice(0, MAX_KEYS);
  const more = keys.length - shown.length;
  if (more === 0) return say(shown.join(', '), shown.join('、'));
  return say(`${shown.join(', ')} and ${more} more`, `${shown.join('、')} ほか${more}件`);
}

export function joinWords(words: readonly Message[]): Message {
  const en = new Intl.ListFormat('en-GB').format(words.map((word) => word.en));
  return say(en, words.map((word) => word.ja).join('、'));
}

export function joinSentences(...sentences: (Message | null)[]): Message {
  const said = sentences.filter((sentence) => sentence !== null);
  return say(said.map(({ en }) => en).join(' '), said.map(({ ja }) => ja).join(''));
}
