/** How much prose a text holds in each language, in words. */
export interface Prose {
  ja: number;
  en: number;
  other: number;
}

/** The opening of a text tells its language, and reading no further keeps the cost of a huge answer flat. */
const SAMPLE_CHARS = 20_000;
const JAPANESE_CHARS_PER_WORD = 2;
const OTHER_LETTERS_PER_WORD = 3;

const NOT_PROSE = new RegExp(
  [
    /```[^]*?(?:```|$(?![^]))|~~~[^]*?~~~|`[^`\n]*`/, // code
    /^(?: {4}|\t)(?![ \t]*(?:[-*+・]|\d+[.)]))[^\n]*/, // indented code, but no nested list
    /^ {0,3}>[^\n]*|「[^「」]*」|『[^『』]*』|“[^“”]*”|"[^"\n]*"|(?<![a-zA-Z])'[^'\n]*'(?![a-zA-Z])/, // quotations
    /\[\[(?:[^[\]]|\[[^[\]]*\])*\]\]|\[[^[\]\n]*\]|\{[^{}\n]*\}|<[^<>\n]*>|\$\$[^$]*\$\$/, // labels, tags, formulas
    /https?:\/\/[!-~]+/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);

const SENTENCE_END = /[\n。！？|]|[.!?] /;
const CODE_LINE = /[={};]\s*$|\w\(\)|\w ?[=!<>+]?= ?[\w([]|^\s*(?:\/\/|#include|\$ |def |import |return\b)/;
const LATIN_TOKEN = /[\p{Script=Latin}\d][\p{Script=Latin}\d_'’./@-]*/gu;
const WORD = /^(\p{L}\p{Ll}*)(?:['’-]\p{Ll}+)*[.'’]?$/u;
const HIRAGANA = /[ぁ-ゖ]/;
const KANA = /[ぁ-ヺ]/;
const KANA_OR_HAN = /[ぁ-ヺー\p{Script=Han}]/gu;
const CHINESE = /[这们么吗呢请你为说个对时费价问题电這們麼嗎沒]|是.{1,20}的|的.{1,20}是/;
// Greek is left out: it stands in formulas far more often than it is a language here.
const OTHER_LETTER = /[^\P{L}\p{scx=Latin}\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Greek}\p{scx=Common}]/gu;

const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/));

/** Words that a title leaves in lower case, as in The Lord of the Rings. */
const MINOR = wordSet('a an the of and or in on at to for with from by');
const ENGLISH = wordSet(`the of and or in on at to for with from by is are was were be been am it its this that these
  those there here i you your we our they their he she my what which who when where why how not yes does did can cannot
  could will would should may must have has had if but about than then per each all any some more much many please
  thanks thank sorry hello hi help explain tell write give show list describe summarize summarise question answer`);
/** Common words of other languages in Latin script, which share words such as "in" and "is" with English. */
const FOREIGN = wordSet(`le la les des du de un une est et je vous nous que qui quel quelle pour dans avec sur pas ce
  el los las una es por para con del cuál qué cómo muy der das und ist ich sie nicht ein eine mit für wie auf zu den dem
  sind il di che è sono della não uma você qual het een van wat niet ik hoe zijn och är jag vad og er jeg hva hvad
  yang dan ini itu apa saya untuk jest nie się bir ve bu là của và không`);

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

/** Latin words count only where they form a sentence: names, titles, identifiers and lines of code do not. */
function weighLatin(sentence: string, prose: Prose): void {
  const words = (sentence.match(LATIN_TOKEN) ?? []).flatMap((token) => WORD.exec(token)?.[1] ?? []);
  if (words.length === 0 || CODE_LINE.test(sentence)) return;
  const lower = words.filter((word) => word === word.toLowerCase());
  if (words.length - lower.length > 1 && lower.every((word) => MINOR.has(word))) return;
  const counted = lower[0] === words[0] ? lower : [words[0]?.toLowerCase() ?? '', ...lower];
  const english = counted.filter((word) => ENGLISH.has(word)).length;
  const foreign = counted.filter((word) => FOREIGN.has(word)).length;
  if (english > foreign) prose.en += counted.length;
  else if (foreign > 0 && counted.length > 1) prose.other += counted.length;
}

/** Japanese prose has hiragana. Kanji and katakana alone are names and terms, which stand in any language. */
function weighHan(sentence: string, prose: Prose): void {
  const words = count(sentence, KANA_OR_HAN) / JAPANESE_CHARS_PER_WORD;
  if (HIRAGANA.test(sentence)) prose.ja += words;
  else if (!KANA.test(sentence) && CHINESE.test(sentence)) prose.other += words;
}

export function proseOf(text: string): Prose {
  const prose: Prose = { ja: 0, en: 0, other: 0 };
  const own = text.slice(0, SAMPLE_CHARS).replace(NOT_PROSE, ' ');
  for (const sentence of own.split(SENTENCE_END)) {
    weighLatin(sentence, prose);
    weighHan(sentence, prose);
  }
  prose.other += count(own, OTHER_LETTER) / OTHER_LETTERS_PER_WORD;
  return prose;
}
