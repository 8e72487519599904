// Every pattern of the filter either cannot fail once it has begun or is bounded, so its time is linear in the text.

/** A fenced code block, to its closing fence or the end. Needs the `m` flag. */
export const FENCED_CODE = /^[ \t]{0,12}(?<fence>`{3,}(?=[^`\n]*$)|~{3,})[^]*?(?:\n[ \t]{0,12}\k<fence>|(?![^]))/m
  .source;
export const INLINE_CODE = /`[^`\n]+`/.source;

/** Rewrites the prose and the fenced code of a text, each in its own way. */
export function mapBlocks(
  text: string,
  prose: (block: string, position: { isFirst: boolean; isLast: boolean }) => string,
  code: (block: string) => string,
): string {
  let result = '';
  let from = 0;
  for (const { 0: block, index } of text.matchAll(new RegExp(FENCED_CODE, 'gm'))) {
    result += prose(text.slice(from, index), { isFirst: from === 0, isLast: false }) + code(block);
    from = index + block.length;
  }
  return result + prose(text.slice(from), { isFirst: from === 0, isLast: true });
}
