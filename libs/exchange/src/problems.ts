import { type Message, type Problem, Refusal, say } from '@pxchat/contracts';
import { FILE_LIMITS } from './limits';

export function invalid(en: string, ja: string): Refusal {
  return new Refusal('invalid', say(en, ja));
}

/** Users' text inside a message: in quotes, on one line, and short. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80).toWellFormed()}…` : text);
}

export function quoteAll(texts: readonly string[]): string {
  return texts.slice(0, 30).map(quote).join(', ') + (texts.length > 30 ? ', …' : '');
}

export function causeOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/\n.*/s, '').slice(0, 200);
}

/** A bad value. It is cheap to throw, since a file can hold one in every row. */
export class BadValue {
  readonly message: Message;

  constructor(en: string, ja: string) {
    this.message = say(en, ja);
  }
}

/** Runs one step for a row, and notes its bad value so that the other rows are still read. */
export function attempt(problems: Problem[], at: Omit<Problem, 'message'>, step: () => void): void {
  try {
    step();
  } catch (error) {
    if (!(error instanceof BadValue)) throw error;
    problems.push({ ...at, message: error.message });
  }
}

export function listed(problems: Problem[]): Problem[] {
  return problems.toSorted((a, b) => (a.row ?? 0) - (b.row ?? 0)).slice(0, FILE_LIMITS.listedProblems);
}

export function badRows(problems: Problem[]): Refusal {
  const count = new Set(problems.map(({ row }) => row)).size;
  const { listedProblems } = FILE_LIMITS;
  const cut = problems.length > listedProblems;
  return new Refusal(
    'invalid',
    say(
      `Nothing was imported: ${count === 1 ? '1 row has a problem' : `${count} rows have problems`}.` +
        (cut ? ` The first ${listedProblems} problems are listed.` : ''),
      `${count} 行に問題があるため、何もインポートしていません。` +
        (cut ? `最初の ${listedProblems} 件を表示します。` : ''),
    ),
    listed(problems),
  );
}
