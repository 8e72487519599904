import { setImmediate } from 'node:timers/promises';
import { Refusal, say } from '@pxchat/contracts';

/** A cell. A date is its ISO text, so that it sorts and compares as text. */
export type Value = string | number | null;

export function invalid(en: string, ja: string): Refusal {
  return new Refusal('invalid', say(en, ja));
}

/** Text as it is matched: whatever its case or width. */
export function fold(text: string): string {
  return text.normalize('NFKC').trim().toLowerCase();
}

/** Columns repeat a few values many times, so the work for each is done once. */
export function memoize<Key, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new Map<Key, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as Result;
  };
}

const ROWS_BETWEEN_PAUSES = 10_000;

/** Visits each row, and lets other work run in between. */
export async function eachRow(count: number, visit: (row: number) => void, signal?: AbortSignal): Promise<void> {
  for (let row = 0; row < count; row++) {
    if (row > 0 && row % ROWS_BETWEEN_PAUSES === 0) await setImmediate(undefined, { signal });
    visit(row);
  }
}
