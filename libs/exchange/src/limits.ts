import { LIMITS, type Message, Refusal, say } from '@pxchat/contracts';

/** Limits that only case files have. `docs/case-files.md` lists them for users. */
export const FILE_LIMITS = {
  columns: 1000,
  cells: 25_000_000,
  /** Shared strings, YAML aliases, templates and shared fields all repeat text that a file holds once. */
  expandedChars: 2 * LIMITS.importBytes,
  unpackedBytes: 10 * LIMITS.importBytes,
  rowsAboveHeader: 50,
  listedProblems: 10_000,
} as const;

export function tooMany(limit: number, what: Message): Refusal {
  const amount = limit.toLocaleString('en');
  return new Refusal(
    'too_large',
    say(
      `The file has more than ${amount} ${what.en}. Split it into smaller files.`,
      `${what.ja}が上限（${amount}）を超えています。ファイルを分割してください。`,
    ),
  );
}

/** A running total that refuses the file as soon as it passes its limit. */
export class Budget {
  private spent = 0;

  constructor(
    private readonly limit: number,
    private readonly what: Message,
  ) {}

  spend(amount: number): void {
    this.spent += amount;
    if (this.spent > this.limit) throw tooMany(this.limit, this.what);
  }
}

export const ROWS = say('rows', '行数');
export const COLUMNS = say('columns', '列数');
export const CELLS = say('cells', 'セル数');

export function textBudget(): Budget {
  return new Budget(FILE_LIMITS.expandedChars, say('characters once expanded', '展開後の文字数'));
}
