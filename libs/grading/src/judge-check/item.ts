import { Language, type Message, type TraceStep, Verdict } from '@pxchat/contracts';
import { type Subject, subjectOf } from '../subject';

/** An answer whose verdict is known. */
export interface Item {
  key: string;
  expected: Verdict;
  subject: Subject;
}

interface Reply {
  answer: Message;
  calls?: TraceStep[];
}

/** One question in both languages, with a reply that should pass and one that should fail. */
export interface Pair extends Record<Verdict, Reply> {
  name: string;
  prompt: Message;
  reference?: Message;
  earlier?: { prompt: Message; answer: Message };
}

export function call(name: string, args: unknown, result: string): TraceStep {
  return { type: 'tool', name, arguments: args, result, isError: false, ms: 0 };
}

function itemOf({ name, prompt, reference, earlier, ...replies }: Pair, lang: Language, expected: Verdict): Item {
  const { answer, calls = [] } = replies[expected];
  const subject = subjectOf(prompt[lang], answer[lang], { expected: reference?.[lang] ?? null }, { trace: calls });
  if (earlier) {
    subject.history.push({ prompt: earlier.prompt[lang], turn: subjectOf('', earlier.answer[lang]).turn });
  }
  return { key: `${name}-${lang}-${expected === 'pass' ? 'right' : 'wrong'}`, expected, subject };
}

export function itemsOf(pairs: Pair[]): Item[] {
  return pairs.flatMap((pair) =>
    Language.options.flatMap((lang) => Verdict.options.map((expected) => itemOf(pair, lang, expected))),
  );
}
