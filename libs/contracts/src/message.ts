/** A sentence for people, in both of the product's languages. */
export interface Message {
  en: string;
  ja: string;
}

export function say(en: string, ja: string): Message {
  return { en, ja };
}

/** One fault among several in a file or request: `row` is a file's row, `path` a request's field. */
export interface Problem {
  row?: number;
  path?: string;
  message: Message;
}

export const REFUSAL_STATUS = {
  invalid: 400,
  undecodable: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  blocked: 422,
  too_many: 429,
  unavailable: 503,
} as const;
export type RefusalCode = keyof typeof REFUSAL_STATUS;

/** The one error that users are meant to read. It names the cause and, where there is one, the way out. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly code: RefusalCode,
    readonly text: Message,
    readonly problems: Problem[] = [],
  ) {
    super(text.en);
  }
}
