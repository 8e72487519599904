/**
 * How text is kept whole in a cell. Both escapes start with an apostrophe, as spreadsheets' own does:
 * `'=1+1` is text that would run as a formula, and `'"…"` is a JSON string, for text that a cell would lose or change.
 */

const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

function isDefused(text: string): boolean {
  return text.startsWith("'") && FORMULA.test(text.slice(1));
}

function needsQuoting(text: string): boolean {
  return text.trim() === '' || /^'"|[\r\0]/.test(text) || isDefused(text) || !text.isWellFormed();
}

/** Keeps a spreadsheet from running the text of a CSV cell. */
export function defuse(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

/** Keeps text apart from an empty cell, a line end and the escapes themselves. */
export function protect(text: string): string {
  return needsQuoting(text) ? `'${JSON.stringify(text)}` : text;
}

/** The text that a cell stands for, or null if it is empty. */
export function restore(cell: string): string | null {
  if (cell.trim() === '') return null;
  const text = cell.replace(/\r+\n?/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length)));
  if (isDefused(text)) return text.slice(1);
  if (!text.startsWith('\'"')) return text;
  try {
    const quoted = JSON.parse(text.slice(1)) as string;
    return protect(quoted) === text ? quoted : text;
  } catch {
    return text;
  }
}
