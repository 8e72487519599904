import { ApiError } from '@pxchat/client';
import { type ErrorBody, type Message, type Problem, Refusal, REFUSAL_STATUS, say } from '@pxchat/contracts';
import { CommanderError } from 'commander';
import type { Cli } from './cli';
import { local } from './text';

/** A command that does not succeed throws, or sets `process.exitCode` to one of these. */
export const EXIT = { ok: 0, gateFailed: 1, badInput: 2, undecided: 3 } as const;

const BAD_INPUT_STATUSES = [400, 401, 403, 404, 405, 409, 413, 415];

/** The command line or a file is at fault: exit code 2. */
export function badInput(en: string, ja: string): Refusal {
  return new Refusal('invalid', say(en, ja));
}

/** Something other than the input stands in the way: exit code 3. */
export function blocked(en: string, ja: string): Refusal {
  return new Refusal('unavailable', say(en, ja));
}

/** Whether a request got no answer, or only part of one. These are the words of Node's `fetch`. */
export function isConnectionLost(error: unknown): error is TypeError {
  return error instanceof TypeError && ['fetch failed', 'terminated'].includes(error.message);
}

function body(code: keyof typeof REFUSAL_STATUS, message: Message, problems: Problem[] = []): ErrorBody {
  return { detail: message.en, status: REFUSAL_STATUS[code], code, message, problems };
}

function describe(error: unknown): ErrorBody {
  if (error instanceof ApiError) return error.body;
  if (error instanceof Refusal) return body(error.code, error.text, error.problems);
  if (isConnectionLost(error)) {
    const { message, code } = (error.cause ?? error) as NodeJS.ErrnoException;
    const cause = message || code;
    return body('unavailable', say(`The server cannot be reached: ${cause}`, `サーバーに接続できません: ${cause}`));
  }
  const text = error instanceof Error ? error.message : String(error);
  return body(error instanceof CommanderError ? 'invalid' : 'unavailable', say(text, text));
}

export function problemLine({ row, path, message }: Problem): string {
  const place = [row === undefined ? '' : local(say(`row ${row}`, `${row} 行目`)), path].filter(Boolean).join(', ');
  return `  - ${place && `${place}: `}${local(message)}`;
}

/** Tells people on standard error, and programs on standard output. Returns the exit code. */
export function reportError(cli: Cli, error: unknown): number {
  if (error instanceof CommanderError && error.exitCode === 0) return EXIT.ok;
  const fault = describe(error);
  if (!(error instanceof CommanderError)) {
    const [only, second] = fault.problems;
    const isRepeat = only && !second && only.row === undefined && fault.message.en.includes(only.message.en);
    cli.note([local(fault.message), ...(isRepeat ? [] : fault.problems.map(problemLine))].join('\n'));
  }
  if (process.env.PXCHAT_LOG_LEVEL === 'debug') console.error(error);
  cli.print(fault, () => '');
  const isBadInput = BAD_INPUT_STATUSES.includes(fault.status) || (fault.status === 422 && fault.code !== 'blocked');
  return isBadInput ? EXIT.badInput : EXIT.undecided;
}
