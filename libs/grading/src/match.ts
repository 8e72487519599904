const WIDTH_FORMS = /[\uff00-\uffef\u3300-\u33ff]+/g;
const JAPANESE = '[\\u3001-\\u30ff\\u3400-\\u9fff]';
const SPACE_BESIDE_JAPANESE = new RegExp(`(?<=${JAPANESE}) | (?=${JAPANESE})`, 'g');
const GROUPED_NUMBER = /(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)/g;
// Case is all that tells milli from mega, and bits from bytes.
const UNIT_OR_CAPITAL = /((?<=\d ?)(?:[mM](?:Wh?|V|A|J|Pa|Hz)|[kKMGT][bB])\b)|\p{Lu}/gu;
// After a digit, "!" is a factorial.
const FULL_STOP = /(?:[.。]|(?<!\d)!)$/;
const WRAPPED = /^(?:"([^"]+)"|「([^「」]+)」|\*\*([^*]+)\*\*|`([^`]+)`)$/;

function unwrapped(text: string): string {
  const sentence = text.replace(FULL_STOP, '');
  const inner = WRAPPED.exec(sentence)?.slice(1).join('');
  return (inner?.replace(FULL_STOP, '') ?? sentence).trim() || text;
}

/**
 * Removes only differences of writing. Signs, decimal points and other punctuation inside the text stay, and NFKC is
 * kept to width forms, because it would also turn 2² into 22.
 */
function normalise(text: string): string {
  return unwrapped(
    text
      .replace(WIDTH_FORMS, (run) => run.normalize('NFKC'))
      .normalize('NFC')
      .replace(/[\u200b\ufeff]/g, '')
      .replace(/[‘’]/g, "'")
      .replace(/[“”]/g, '"')
      .replaceAll('−', '-')
      .replaceAll('〜', '~')
      .replace(/\s+/g, ' ')
      .trim()
      .replace(SPACE_BESIDE_JAPANESE, '')
      .replace(GROUPED_NUMBER, (number) => number.replaceAll(',', ''))
      .replace(UNIT_OR_CAPITAL, (letters, unit?: string) => unit ?? letters.toLowerCase()),
  );
}

export function isSameAnswer(answer: string, expected: string): boolean {
  return answer === expected || normalise(answer) === normalise(expected);
}
