const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー`;
const RUNS = new RegExp(String.raw`([${UNSPACED}]+)|[[\p{L}\p{N}\p{M}]--[${UNSPACED}]]+`, 'gv');
const HAN = /\p{sc=Han}/u;
const GROUPED_NUMBER = /(?<![\d.])\d{1,3}(?:,\d{3}){1,6}(?!\d)/g;
const LONGEST_WORD = 64;

/**
 * What keyword search matches on: words, and pairs of characters in scripts that have no spaces.
 * A kanji is also a term by itself, since it is often a whole word: 税 finds 消費税.
 */
export function termsOf(text: string): string[] {
  const plain = text.normalize('NFKC').toLowerCase();
  // 2,480 is also 2480. Its parts stay terms too, since in a CSV they are two numbers.
  const terms = Array.from(plain.matchAll(GROUPED_NUMBER), ([number]) => number.replaceAll(',', ''));
  for (const [run, unspaced] of plain.matchAll(RUNS)) {
    if (!unspaced) {
      terms.push(singular(run.slice(0, LONGEST_WORD).toWellFormed()));
      continue;
    }
    let previous = '';
    for (const character of run) {
      if (previous) terms.push(previous + character);
      if (character === run || HAN.test(character)) terms.push(character);
      previous = character;
    }
  }
  return terms;
}

/** English plurals only: "rates" finds "rate", and nothing is stemmed into another word. */
function singular(word: string): string {
  if (word.length < 4 || !word.endsWith('s')) return word;
  if (word.length > 4 && word.endsWith('ies')) return `${word.slice(0, -3)}y`;
  if (/(ss|x|sh)es$/.test(word)) return word.slice(0, -2);
  return /[us]s$/.test(word) ? word : word.slice(0, -1);
}
