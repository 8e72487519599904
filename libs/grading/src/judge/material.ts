import { hash } from 'node:crypto';
import type { Turn } from '@pxchat/contracts';
import type { Subject } from '../subject';
import { isGiven } from '../text';

/** Shared by earlier turns, tool traffic and passages. The question, reference, notes and answer are never cut. */
const CONTEXT_CHARS = 80_000;
/** Below this a section says nothing, however many there are. */
const MIN_SECTION_CHARS = 200;

const WHOLE = new Set(['scenario_target', 'question', 'reference', 'notes', 'answer']);

type Section = [tag: string, text: string];

function given(tag: string, text: string | null): Section[] {
  return isGiven(text) ? [[tag, text]] : [];
}

function evidenceOf({ trace, citations }: Turn): Section[] {
  const calls = trace.filter((step) => step.type === 'tool');
  const unseen = citations.filter(
    ({ source, text }) => !calls.some(({ result }) => result.includes(text) && result.includes(source)),
  );
  return [
    ...calls.flatMap((call): Section[] => [
      ['tool_call', `${call.name} ${JSON.stringify(call.arguments ?? {})}`],
      [call.isError ? 'tool_error' : 'tool_result', call.result],
    ]),
    ...unseen.map(({ source, text }): Section => ['passage', `${source}\n${text}`]),
  ];
}

function sectionsOf({ case: frozen, history, turn }: Subject): Section[] {
  return [
    ...given('scenario_target', frozen.scenarioTarget),
    ...history.flatMap((earlier): Section[] => [
      ['earlier_question', earlier.prompt],
      ...evidenceOf(earlier.turn),
      ...given('earlier_answer', earlier.turn.answer),
    ]),
    ['question', frozen.prompt],
    ...evidenceOf(turn),
    ...given('reference', frozen.expected),
    ...given('notes', frozen.notes),
    ['answer', turn.answer ?? ''],
  ];
}

/** The largest length per section that fits the budget, so that short sections stay whole and long ones share the rest. */
function fairShare(lengths: number[]): number {
  let left = CONTEXT_CHARS;
  for (const [index, length] of lengths.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (lengths.length - index));
    if (length > share) return Math.max(share, MIN_SECTION_CHARS);
    left -= length;
  }
  return Infinity;
}

/** Keeps the end too: that is where a tool says that its own result was cut. */
function shortened(text: string, chars: number): string {
  if (text.length <= chars) return text;
  const tail = Math.floor(chars / 4);
  const notice = `[… ${text.length - chars} characters not shown to the judge …]`;
  return `${text.slice(0, chars - tail)}\n${notice}\n${text.slice(-tail)}`.toWellFormed();
}

/**
 * What the judge reads. Texts are not escaped, so it sees them exactly as written. Instead every tag ends in a hash of
 * all of them, which no text can hold: none can close its own section.
 */
export function materialOf(subject: Subject): string {
  const whole = sectionsOf(subject);
  const share = fairShare(whole.filter(([tag]) => !WHOLE.has(tag)).map(([, text]) => text.length));
  const sections = whole.map(([tag, text]): Section => [tag, WHOLE.has(tag) ? text : shortened(text, share)]);
  const code = hash('sha256', sections.flat().join('\n')).slice(0, 12);
  return [
    `The code is ${code}.`,
    ...sections.map(([tag, text]) => `<${tag}-${code}>\n${text}\n</${tag}-${code}>`),
  ].join('\n\n');
}

/** Whether the judge has a reference or any evidence to go by. A signal's receipt is no evidence. */
export function isGrounded({ case: frozen, history, turn }: Subject): boolean {
  const hasEvidence = ({ trace, citations }: Turn): boolean =>
    citations.length > 0 || trace.some((step) => step.type === 'tool' && !step.isError && step.name !== 'signal');
  return isGiven(frozen.expected) || hasEvidence(turn) || history.some((earlier) => hasEvidence(earlier.turn));
}
