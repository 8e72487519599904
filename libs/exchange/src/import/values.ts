import { parseJson, plain, Spelled, weigh } from '../formats/documents';
import { isRecord } from '../formats/source';
import { BadValue, quote } from '../problems';
import { normalise } from './aliases';

/** Any value as text: a number as it was written, and a structure as its JSON. */
export function toText(value: unknown): string | null {
  if (value === null || value === undefined) return null;
  if (value instanceof Spelled) return value.text;
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

export function toScalarText(value: unknown): string | null {
  if (!isRecord(value) && !Array.isArray(value)) return toText(value);
  throw new BadValue(
    'This must be text, not a list or an object. For a conversation, pass --map turns=COLUMN.',
    'リストやオブジェクトではなく文字列にしてください。会話の場合は --map turns=列名 を指定してください。',
  );
}

export function toName(value: unknown): string | null {
  return toScalarText(value)?.trim() || null;
}

/** A list or an object, which a cell holds as JSON. */
export function toStructure(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const parsed = parseJson(value);
  weigh(parsed);
  return parsed;
}

/** The structure that a value holds, or the value itself where it is ordinary text. */
export function structureOrText(value: unknown, opening: '[' | '{'): unknown {
  if (typeof value !== 'string' || !value.trimStart().startsWith(opening)) return value;
  try {
    return toStructure(value);
  } catch {
    return value;
  }
}

export function toJson(value: unknown): unknown {
  return plain(toStructure(value));
}

/** A list of names: a JSON array, or names between commas, semicolons, bars or line ends, in brackets or not. */
export function toList(value: unknown): string[] {
  const list = structureOrText(value, '[');
  if (Array.isArray(list)) return list.flatMap((item) => toName(item) ?? []);
  const text = toName(list) ?? '';
  const inner = /^[[［]([^[\]]*)[\]］]$/.exec(text)?.[1];
  const names = (inner ?? text).split(/[,;|\n、，；]/).map((name) => name.trim());
  return names.map((name) => (inner ? name.replace(/^['"](.*)['"]$/, '$1') : name)).filter((name) => name !== '');
}

/** Reads one of a few values, each of which has other spellings. Null for an empty cell. */
export function choice<T>(spellings: [value: T, names: string][]): (value: unknown) => T | null {
  const values = new Map(spellings.flatMap(([value, names]) => names.split(' ').map((name) => [name, value] as const)));
  const allowed = spellings.map(([value]) => String(value)).join(', ');
  return (value) => {
    const text = toName(value);
    if (text === null) return null;
    const chosen = values.get(normalise(text.replace(/^([01])\.0+$/, '$1')) || text);
    if (chosen !== undefined) return chosen;
    throw new BadValue(
      `${quote(text)} is not one of: ${allowed}.`,
      `${quote(text)} は使えません（使える値: ${allowed}）。`,
    );
  };
}

export function toTurnNumber(value: unknown): number | null {
  const text = toName(value)?.normalize('NFKC');
  if (text === undefined) return null;
  if (/^\d+(?:[.,]0{1,2})?$/.test(text)) return parseInt(text, 10);
  if (/^\d(?:\.\d+)?e\+?\d+$/i.test(text)) return Number(text);
  throw new BadValue(
    `${quote(text)} is not a turn number: 1, 2, 3…`,
    `${quote(text)} はターン番号（1, 2, 3…）ではありません。`,
  );
}
