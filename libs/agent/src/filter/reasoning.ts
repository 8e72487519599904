import { FENCED_CODE, INLINE_CODE } from './markdown';

const ANY_TAG = /<\/?think(?:ing)?>/i;
const CODE_OR_TAG = `${FENCED_CODE}|${INLINE_CODE}|<(?<slash>/?)(?<tag>think(?:ing)?)>`;

/** What follows the opening tag in "between <think> and </think>". */
const NAMES_BOTH_TAGS = /^[\s\p{P}]*(?:and|or|と)?[\s\p{P}]*<\/think/iu;

function endOfClosing(text: string, from: number): number {
  const closing = /<\/think(?:ing)?>/gi;
  closing.lastIndex = from;
  return closing.test(text) ? closing.lastIndex : Infinity;
}

/** Whether a lone tag stands in a sentence, as in "wrap it in <think> tags", and so is only talked about. */
function isMention(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 2), start);
  return (
    /([^\s.!?。！？] |["'“「(（])$/.test(before) &&
    /^[ \p{P}\p{Script=Hiragana}\p{Script=Katakana}]/u.test(text.slice(end, end + 1))
  );
}

/** Takes out `<think>` blocks, also one that was never closed or whose opening tag the chat template supplied. */
export function withoutReasoning(text: string): string {
  if (!ANY_TAG.test(text)) return text;
  const scanner = new RegExp(CODE_OR_TAG, 'gim');
  let kept = '';
  let from = 0;
  let sawOpening = false;
  let closingEnd = 0;
  for (let match; (match = scanner.exec(text));) {
    const { slash, tag } = match.groups ?? {};
    if (!tag) continue;
    const mention = isMention(text, match.index, scanner.lastIndex);
    if (slash) {
      if (mention) continue;
      kept = sawOpening ? kept + text.slice(from, match.index) : '';
      from = scanner.lastIndex;
      continue;
    }
    sawOpening = true;
    if (closingEnd < scanner.lastIndex) closingEnd = endOfClosing(text, scanner.lastIndex);
    const isClosed = closingEnd !== Infinity;
    if (mention && (!isClosed || NAMES_BOTH_TAGS.test(text.slice(scanner.lastIndex, scanner.lastIndex + 24)))) continue;
    kept += text.slice(from, match.index);
    if (!isClosed) return kept;
    from = scanner.lastIndex = closingEnd;
  }
  return kept + text.slice(from);
}
