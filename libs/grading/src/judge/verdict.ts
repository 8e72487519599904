import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import { brief, unfenced } from '../text';
import type { Judgement } from './methods';

/** A verdict, or why the reply holds none, in words that complete "The reply …". */
export type Reading = { judgement: Judgement } | { fault: string };

const THOUGHT = /^\s*<(think|thinking|reasoning)>[^]*?(?:<\/\1>|$)/i;
/** The verdict's key. Inside a JSON string its quotes are escaped, so a rationale that cites one does not match. */
const VERDICT_KEY = /"verdict"\s*:/g;
const PASS_IN_MATERIAL = /verdict\W{1,20}pass/i;

/** The index after the object that opens at `start`, or -1 if it never closes. */
function endOfObject(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (char === '"') inString = !inString;
    else if (inString) at += char === '\\' ? 1 : 0;
    else if (char === '{') depth++;
    else if (char === '}' && --depth === 0) return at + 1;
  }
  return -1;
}

/** The outermost JSON objects in a text, or null where one is left open. */
function objectsIn(text: string): string[] | null {
  const objects: string[] = [];
  const opening = /\{\s*(?:"|$)/g;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    const end = endOfObject(text, found.index);
    if (end < 0) return null;
    objects.push(text.slice(found.index, end));
    opening.lastIndex = end;
  }
  return objects;
}

function validate(json: string, schema: z.ZodType<Judgement>): Reading {
  let value: unknown;
  try {
    // Models often break a rationale over lines without escaping them.
    value = JSON.parse(json.replace(/"(?:[^"\\]|\\.)*"/gs, (string) => string.replace(/\r?\n/g, '\\n')));
  } catch {
    return { fault: 'is not valid JSON' };
  }
  const { data, error } = schema.safeParse(value);
  if (data) return { judgement: data };
  const issue = error.issues[0];
  return { fault: `does not fit the schema (${issue?.path.join('.') || 'object'}: ${brief(issue?.message ?? '')})` };
}

/** A text without its JSON escapes, spacing or punctuation, which a quotation may change. */
function letters(text: string): string {
  return text.replace(/\\+[nrt]|[^\p{L}\p{N}]/gu, '').toLowerCase();
}

/**
 * Whether a pass may have been lifted from the material. Where the material holds one, the judge's must stand alone
 * in its reply and be in its own words.
 */
function mayBeQuoted({ rationale }: Judgement, standsAlone: boolean, material: string): boolean {
  const plain = material.replace(/\\u([\da-f]{4})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return PASS_IN_MATERIAL.test(plain) && (!standsAlone || letters(plain).includes(letters(rationale)));
}

/** Reads the one verdict in a judge's reply. Wherever there is doubt about which it is, there is none. */
export function readVerdict(reply: string, schema: z.ZodType<Judgement>, material: string): Reading {
  const text = reply.replace(THOUGHT, '');
  const objects = objectsIn(text);
  if (!objects) return { fault: 'is cut short' };
  const candidates = objects.filter((json) => json.search(VERDICT_KEY) >= 0);
  const judgements: Judgement[] = [];
  for (const json of candidates) {
    const reading = validate(json, schema);
    if ('fault' in reading) return reading;
    judgements.push(reading.judgement);
  }
  const [judgement] = judgements;
  if (!judgement) return { fault: 'holds no verdict' };
  const hasStrayVerdict = text.match(VERDICT_KEY)?.length !== candidates.length;
  if (hasStrayVerdict || judgements.some((other) => !isDeepStrictEqual(other, judgement))) {
    return { fault: 'holds more than one verdict' };
  }
  // What passed for a thought may have been ended by a closing tag that the judge quoted from the material.
  const standsAlone = unfenced(text) === candidates[0] && (text === reply || !/<\/(?:think|reasoning)/i.test(material));
  if (judgement.verdict === 'pass' && mayBeQuoted(judgement, standsAlone, material)) {
    return { fault: 'may only quote a verdict from the material' };
  }
  return { judgement };
}
