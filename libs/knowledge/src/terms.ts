const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー`;
const RUNS = new RegExp(String.raw`([${UNSPACED}]+)|[[\p{L}\p{N}\p{M}]--[${UNSPACED}]]+`, 'gv');
const HAN = /\p{sc=Han}/u;
const LONGEST_WORD = 64;

/**
 * What keyword search matches on: words, and pairs of characters in scripts that have no spaces.
 * A kanji is also a term by itself, since it is often a whole word: 税 finds 消費税.
 */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const [run, unspaced] of text.normalize('NFKC').toLowerCase().matchAll(RUNS)) {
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
