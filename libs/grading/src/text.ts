const QUOTED_CHARS = 80;

/** A user's text, short enough to stand in a message. */
export function brief(text: string): string {
  return text.length > QUOTED_CHARS ? `${text.slice(0, QUOTED_CHARS).toWellFormed()}…` : text;
}

/** Blank counts as absent: an empty spreadsheet cell is no reference answer. */
export function isGiven(text: string | null): text is string {
  return text !== null && /\S/.test(text);
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What is inside a text that is one fenced code block, else the text itself. */
export function unfenced(text: string): string {
  const trimmed = text.trim();
  return (/^```[a-z]{0,20}(.*)```$/is.exec(trimmed)?.[1] ?? trimmed).trim();
}
