import { createRequire } from 'node:module';
import { type Message, say } from '@pxchat/contracts';
import type * as Re2 from 're2js';
import { cached } from './cache';
import { brief, causeOf } from './text';

// Most runs have no pattern, and validation is synchronous, so the engine is required on first use.
const require = createRequire(import.meta.url);

/** Compiles a user's JavaScript-style pattern for an engine that matches in linear time. Throws on bad syntax. */
export const compilePattern = cached((pattern): Re2.RE2JS => {
  const { RE2JS } = require('re2js') as typeof Re2;
  return RE2JS.compile(RE2JS.translateRegExp(pattern), RE2JS.LOOKBEHINDS);
});

export function patternProblem(pattern: string): Message | null {
  try {
    compilePattern(pattern);
    return null;
  } catch (error) {
    const cause = causeOf(error);
    return say(
      `The pattern "${brief(pattern)}" cannot be used (${cause}). Patterns have no lookaheads or backreferences.`,
      `正規表現「${brief(pattern)}」は使用できません（${cause}）。先読みと後方参照には対応していません。`,
    );
  }
}
