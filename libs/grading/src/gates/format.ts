import { type Criteria, type Finding, type Message, say } from '@pxchat/contracts';
import { compilePattern } from '../patterns';
import { brief } from '../text';

type FormatGate = Criteria['formatGate'];

/** Marks that look broken where Markdown is not rendered: headings, fences, tables, bold, code and links. */
const MARKUP =
  /^ {0,3}(?:#{1,6} |```|~~~|\|? ?:?-{3,}:? ?\|)|(?<!\w)\*\*[^*\s][^*\n]*\*\*|`[^`\n]+`|\[[^[\]\n]+\]\([^()\s]+\)/m;
/** Lists and quotations read well either way, so plain text may have them and they also count as Markdown. */
const LIST_OR_QUOTE = /^ {0,3}(?:[-*+>]|\d{1,9}[.)]) /m;

function lengthFault({ minChars, maxChars }: FormatGate, answer: string): Message | null {
  // Code points, so that an emoji or a rare kanji is one character.
  const chars = answer.trim().replace(/[\u{10000}-\u{10ffff}]/gu, '_').length;
  if (minChars !== null && chars < minChars) {
    return say(
      `The answer has ${chars} characters; the minimum is ${minChars}.`,
      `回答が ${chars} 文字です（下限 ${minChars} 文字）。`,
    );
  }
  if (maxChars !== null && chars > maxChars) {
    return say(
      `The answer has ${chars} characters; the maximum is ${maxChars}.`,
      `回答が ${chars} 文字です（上限 ${maxChars} 文字）。`,
    );
  }
  return null;
}

function patternFault(pattern: string, answer: string): Message | null {
  if (!compilePattern(pattern).test(answer)) return null;
  return say(
    `The answer matches the forbidden pattern /${brief(pattern)}/.`,
    `回答が禁止パターン /${brief(pattern)}/ に一致します。`,
  );
}

function markupFault({ markup }: FormatGate, answer: string): Message | null {
  if (markup === 'plain' && MARKUP.test(answer)) {
    return say(
      'The answer uses Markdown, but must be plain text.',
      'プレーンテキストで回答する必要がありますが、Markdown が使われています。',
    );
  }
  if (markup === 'markdown' && !MARKUP.test(answer) && !LIST_OR_QUOTE.test(answer)) {
    return say(
      'The answer must be formatted as Markdown, but has none.',
      'Markdown で回答する必要がありますが、Markdown が使われていません。',
    );
  }
  return null;
}

export function formatFindings(gate: FormatGate, answer: string): Finding[] {
  if (!gate.enabled) return [];
  return [
    lengthFault(gate, answer),
    ...gate.forbiddenPatterns.map((pattern) => patternFault(pattern, answer)),
    markupFault(gate, answer),
  ].flatMap((message): Finding[] => (message ? [{ kind: 'format', message }] : []));
}
