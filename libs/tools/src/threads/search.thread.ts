import { readFileSync } from 'node:fs';
import { RE2JS } from 're2js';
import { serve } from './serve.ts';

export type Search =
  | { kind: 'grep'; pattern: string; ignoreCase: boolean; paths: string[]; limit: number }
  | { kind: 'find'; pattern: string; paths: string[] };

export interface Match {
  /** An index into `paths`. */
  file: number;
  line: number;
  text: string;
}

const LINE_CHARS = 500;
const CACHED_CHARS = 32 * 1024 * 1024;

const texts = new Map<string, string>();
let cachedChars = 0;

/** A revision never changes, so its text is kept for the next search. */
function textOf(path: string): string {
  const known = texts.get(path);
  if (known !== undefined) return known;
  const text = readFileSync(path, 'utf8')
    .replace(/^\ufeff/, '')
    .replaceAll('\r\n', '\n');
  if (cachedChars + text.length > CACHED_CHARS) {
    texts.clear();
    cachedChars = 0;
  }
  if (text.length <= CACHED_CHARS) {
    texts.set(path, text);
    cachedChars += text.length;
  }
  return text;
}

function compile(pattern: string, flags: number): RE2JS {
  try {
    return RE2JS.compile(pattern, flags);
  } catch (error) {
    const advice = 'Patterns are RE2: no lookaround and no backreferences.';
    throw new Error(`${(error as Error).message}. ${advice}`, { cause: error });
  }
}

/** Words joined by `|`. They leave V8 nothing to backtrack over, and it finds them many times faster. */
const PLAIN_WORDS = /^(?:[^\\^$.*+?()[\]{}]|\\[\\^$.*+?()[\]{}|/])+$/;
/** What means one thing in a line and another in a whole file. */
const LINE_ONLY = /\\[Az]|\(\?[a-zA-Z]*-/;

/** A long line is shown around its match. */
function excerpt(line: string, regex: RE2JS): string {
  if (line.length <= LINE_CHARS) return line;
  const matcher = regex.matcher(line);
  const start = Math.max(0, (matcher.find() ? matcher.start() : 0) - LINE_CHARS / 4);
  const end = start + LINE_CHARS;
  return `${start > 0 ? '…' : ''}${line.slice(start, end).toWellFormed()}${end < line.length ? '…' : ''}`;
}

function grep({ pattern, ignoreCase, paths, limit }: Search & { kind: 'grep' }): Match[] {
  const regex = compile(pattern, RE2JS.MULTILINE | (ignoreCase ? RE2JS.CASE_INSENSITIVE : 0));
  const tester = PLAIN_WORDS.test(pattern) ? new RegExp(pattern, ignoreCase ? 'iu' : 'u') : regex;
  const canSkipFiles = !LINE_ONLY.test(pattern);
  const matches: Match[] = [];
  for (const [file, path] of paths.entries()) {
    const text = textOf(path);
    if (canSkipFiles && !tester.test(text)) continue;
    for (let start = 0, line = 1; start < text.length; line++) {
      const next = text.indexOf('\n', start);
      const content = text.slice(start, next < 0 ? undefined : next);
      if (tester.test(content) && matches.push({ file, line, text: excerpt(content, regex) }) === limit) return matches;
      start += content.length + 1;
    }
  }
  return matches;
}

const GLOB_TOKEN = /\*\*\/|\*\*|\*|\?|\[[^\]]+\]|\{[^{}]*\}|[^*?[{]+|./gsu;
const WILDCARDS: Record<string, string> = { '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };

function globToRegex(glob: string): string {
  return glob.replace(GLOB_TOKEN, (token) => {
    if (/^\[.+\]$/s.test(token)) return token.replace(/^\[!/, '[^');
    if (/^\{.*\}$/s.test(token)) return `(?:${token.slice(1, -1).split(',').map(globToRegex).join('|')})`;
    return Object.hasOwn(WILDCARDS, token) ? String(WILDCARDS[token]) : RE2JS.quote(token);
  });
}

/** A glob matches the end of a path, from any folder on; plain text matches any part of it. */
function find({ pattern, paths }: Search & { kind: 'find' }): Match[] {
  const glob = pattern.replace(/^\.\//, '');
  const source = /[*?[{]/.test(glob) ? `(?:^|/)${globToRegex(glob)}$` : RE2JS.quote(glob);
  const regex = compile(source, RE2JS.CASE_INSENSITIVE);
  return paths.flatMap((text, file) => (regex.test(text) ? [{ file, line: 0, text }] : []));
}

serve((search: Search) => (search.kind === 'grep' ? grep(search) : find(search)));
