import { isDeepStrictEqual } from 'node:util';
import { diffArrays } from 'diff';
import { isPlainObject } from 'es-toolkit';

/** Past this many changed lines a diff would hold the server up. */
export const MAX_CHANGED_LINES = 2000;

/** Replaces the lines of the base from `start` up to `end`. */
interface Edit {
  start: number;
  end: number;
  lines: string[];
}

function editsOf(base: string[], edited: string[]): Edit[] {
  const changes = diffArrays(base, edited, { maxEditLength: MAX_CHANGED_LINES });
  if (!changes) return [{ start: 0, end: base.length, lines: edited }];
  const edits: Edit[] = [];
  let at = 0;
  for (const { added, removed, value } of changes) {
    const start = at;
    if (!added) at += value.length;
    if (!added && !removed) continue;
    const open = edits.at(-1)?.end === start ? edits.pop() : undefined;
    edits.push({ start: open?.start ?? start, end: at, lines: [...(open?.lines ?? []), ...(added ? value : [])] });
  }
  return edits;
}

/** As git does it: edits that overlap or touch conflict, unless they are the same edit. */
function mergeText(base: string, main: string, branch: string): string | undefined {
  const lines = base.split('\n');
  const edits = [main, branch].flatMap((text) => editsOf(lines, text.split('\n'))).sort((a, b) => a.start - b.start);
  const parts: string[][] = [];
  let last: Edit | undefined;
  for (const edit of edits) {
    if (isDeepStrictEqual(edit, last)) continue;
    if (last && edit.start <= last.end) return undefined;
    parts.push(lines.slice(last?.end ?? 0, edit.start), edit.lines);
    last = edit;
  }
  return [...parts.flat(), ...lines.slice(last?.end ?? 0)].join('\n');
}

const PROSE = /(^|\.)(systemPrompt|ai_context|description)$/;
const SET = /^(tools|signals)$/;
const NAMED_LIST = /^topics(\.[^.]+\.joins)?$/;

/** A list's items by what identifies them, if it is a list whose items can be merged one by one. */
function keyed(list: unknown, path: string): Record<string, unknown> | undefined {
  if (!Array.isArray(list) || !(SET.test(path) || NAMED_LIST.test(path))) return undefined;
  // The prefix keeps a name that looks like a number from moving to the front.
  const items = Object.fromEntries(list.map((item) => [`#${SET.test(path) ? item : item.name}`, item]));
  return Object.keys(items).length === list.length ? items : undefined;
}

/** Joins the changes that the main line and a branch made to their base, and lists the fields where they clash. */
export function mergeSetups(base: unknown, main: unknown, branch: unknown): { merged: unknown; conflicts: string[] } {
  const conflicts: string[] = [];

  function mergeObjects(sides: Record<string, unknown>[], path: string): [string, unknown][] {
    const [was, ours, theirs] = sides.map((side) => new Map(Object.entries(side)));
    return [...new Set([...(ours?.keys() ?? []), ...(theirs?.keys() ?? [])])]
      .map((key): [string, unknown] => {
        const inner = [path, key.replace(/^#/, '')].filter(Boolean).join('.');
        return [key, merge(was?.get(key), ours?.get(key), theirs?.get(key), inner)];
      })
      .filter(([, value]) => value !== undefined);
  }

  function merge(was: unknown, ours: unknown, theirs: unknown, path: string): unknown {
    if (isDeepStrictEqual(was, ours) || isDeepStrictEqual(ours, theirs)) return theirs;
    if (isDeepStrictEqual(was, theirs)) return ours;
    const sides = [was, ours, theirs];
    if (sides.every(isPlainObject)) return Object.fromEntries(mergeObjects(sides, path));
    const lists = sides.map((side) => keyed(side, path));
    if (lists.every((list) => list !== undefined)) return mergeObjects(lists, path).map(([, item]) => item);
    const isProse = PROSE.test(path) && sides.every((side) => typeof side === 'string');
    const text = isProse ? mergeText(String(was), String(ours), String(theirs)) : undefined;
    if (text === undefined) conflicts.push(path);
    return text ?? ours;
  }

  return { merged: merge(base, main, branch, ''), conflicts };
}
