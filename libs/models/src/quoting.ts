import { maxBy, once, sumBy, uniq } from 'es-toolkit';

const MAX_KEYWORDS = 8;
/** Only the start of a long question is searched for. */
export const QUERY_CHARS = 500;
const STOP_WORDS = new Set(
  `about also and any are can could did does for from get had has have how into its many may much need not our please should
  tell than that the their them then there they this was were what when where which who why will with would you your
  am an as at be by do if in is it me my no of on or so to up we 教え 知り 場合 何時`.split(/\s+/),
);
/** Particles and endings are hiragana, and one letter alone matches nearly everything. */
const CARRIES_NO_MEANING = /^(\p{Script=Hiragana}+|.)$/u;
const HEADING = /^#{1,6} .*$/gm;

const words = once(() => new Intl.Segmenter('ja', { granularity: 'word' }));

/** The words of a question that are worth searching for, longest first. */
export function keywordsOf(question: string): string[] {
  const segments = [...words().segment(question.slice(0, QUERY_CHARS).normalize('NFKC').toLowerCase())];
  const found = segments
    .filter(({ segment, isWordLike }) => isWordLike && !STOP_WORDS.has(segment) && !CARRIES_NO_MEANING.test(segment))
    .map(({ segment }) => segment);
  return uniq(found)
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_KEYWORDS);
}

/** The index of the text that holds the most keywords, rare ones counting for more, or undefined if none holds any. */
export function bestMatch(texts: string[], keywords: string[]): number | undefined {
  const plain = texts.map((text) => text.normalize('NFKC').toLowerCase());
  const weighted = keywords.map((word) => ({
    word,
    weight: Math.log(1 + plain.length / plain.filter((text) => text.includes(word)).length),
  }));
  const scores = plain.map((text, index) => ({
    index,
    score: sumBy(weighted, ({ word, weight }) => (text.includes(word) ? weight : 0)),
  }));
  const best = maxBy(scores, ({ score }) => score);
  return best?.score ? best.index : undefined;
}

/** The paragraph that fits the keywords best, else the first. Its heading helps to find it and is not quoted. */
export function bestParagraph(text: string, keywords: string[]): string | undefined {
  const paragraphs: { heading: string; body: string }[] = [];
  let heading = '';
  for (const block of text.replaceAll('\r\n', '\n').split(/\n\n|\n(?=#{1,6} )/)) {
    heading = block.match(HEADING)?.join(' ') ?? heading;
    const body = block.replace(HEADING, '').trim();
    if (body) paragraphs.push({ heading, body });
  }
  const searched = paragraphs.map((paragraph) => `${paragraph.heading}\n${paragraph.body}`);
  return paragraphs[bestMatch(searched, keywords) ?? 0]?.body;
}
