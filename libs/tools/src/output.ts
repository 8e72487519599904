/** The most that one call shows the model. */
export const MAX_OUTPUT_CHARS = 30_000;

export function cutNotice(advice: string): string {
  return `[Cut: ${advice}]`;
}

/** The start of `text`, never ending in half a character. */
export function clip(text: string, chars: number): string {
  return text.length <= chars ? text : text.slice(0, chars).replace(/[\ud800-\udbff]$/, '');
}

export function capText(text: string, advice: string): string {
  if (text.length <= MAX_OUTPUT_CHARS) return text;
  const notice = cutNotice(`only the first ${MAX_OUTPUT_CHARS} characters are shown. ${advice}`);
  return `${clip(text, MAX_OUTPUT_CHARS)}\n${notice}`;
}

/** As many whole lines as fit in one output. */
export function fitLines(lines: string[]): string[] {
  let chars = 0;
  const over = lines.findIndex((line) => (chars += line.length + 1) > MAX_OUTPUT_CHARS);
  return over < 0 ? lines : lines.slice(0, over);
}

export function capLines(lines: string[], total: number, advice: string): string {
  const shown = fitLines(lines);
  const notice = shown.length < total ? [cutNotice(`${shown.length} of ${total} are shown. ${advice}`)] : [];
  return [...shown, ...notice].join('\n');
}
