import { InvalidArgumentError } from 'commander';

// Parsers of option values. They check the form; the server checks the range and names it.

export function number(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('Give a number.');
  return Number(text);
}

export function integer(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

export function port(text: string): number {
  if (integer(text) > 65_535) throw new InvalidArgumentError('Give a port from 0 to 65535.');
  return Number(text);
}

/** `0.9` or `90%`. */
export function rate(text: string): number {
  const value = text.endsWith('%') ? number(text.slice(0, -1)) / 100 : number(text);
  if (value < 0 || value > 1) throw new InvalidArgumentError('Give a rate from 0 to 1, or a percentage such as 90%.');
  return value;
}

export function boolean(text: string): boolean {
  if (!['true', 'false'].includes(text)) throw new InvalidArgumentError('Give true or false.');
  return text === 'true';
}

export function json(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InvalidArgumentError(`Give JSON: ${(error as Error).message}`);
  }
}

/** For an option that may be given several times. */
export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** The word `none` clears a value. Commander turns a parser's null into an empty string, which `orNull` reads. */
export function clearable<Value>(parse: (text: string) => Value): (text: string) => Value | '' {
  return (text) => (text === 'none' ? '' : parse(text));
}

export function orNull<Value>(value: Value | ''): Value | null {
  return value === '' ? null : value;
}

// Options that several commands share.

export const SUITE = ['--suite <slug>', 'the suite'] as const;
export const OUT = ['--out <file>', 'in place of standard output'] as const;
export const DETACH = ['--detach', 'leave at once; the run goes on'] as const;
