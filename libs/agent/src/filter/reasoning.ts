import { FENCED_CODE, INLINE_CODE } from './markdown';

const ANY_TAG = /<\/?think(?:ing)?>/i;
const CODE_OR_TAG = `${FENCED_CODE}|${INLINE_CODE}|<(?<slash>/?)(?<tag>think(?:ing)?)>`;

/** Whether a lone tag stands in a sentence, as in "wrap it in <think> tags", and so is only talked about. */
function isMention(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 2), start);
  return (
    /(\S |["'“「(（])$/.test(before) &&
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
    if (mention) continue;
    kept += text.slice(from, match.index);
    const closing = new RegExp(`</${tag}>`, 'gi');
    closing.lastIndex = scanner.lastIndex;
    if (!closing.test(text)) return kept;
    from = scanner.lastIndex = closing.lastIndex;
  }
  return kept + text.slice(from);
}
