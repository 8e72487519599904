import { type Finding, type FrozenCase, Language, type Message, say } from '@pxchat/contracts';
import { isSameAnswer } from '../match';
import { proseOf } from './prose';

/** Fewer words than this are a term or a greeting, which any answer may hold. */
const MIN_WORDS = 3;
/** An answer fails once its other prose is more than this many times its prose in the asked language. */
const TOLERATED_RATIO = 2;

const NAMED: Record<Language, RegExp> = {
  ja: /\b(?:in|into|to) Japanese\b|日本語[でに]|和訳/i,
  en: /\b(?:in|into|to) English\b|英語[でに]|英[訳文作]/i,
};
const THIRD_LANGUAGE_NAMED =
  /\b(?:in|into|to) (?:Chinese|Korean|French|German|Spanish|Portuguese|Italian|Russian|Vietnamese|Thai|Indonesian|Arabic|Hindi|Dutch)\b|(?:中国|韓国|フランス|ドイツ|スペイン|ポルトガル|イタリア|ロシア|ベトナム|タイ|インドネシア|アラビア|ヒンディー|オランダ)語[でに]/i;

const NAMES: Record<Language, Message> = { ja: say('Japanese', '日本語'), en: say('English', '英語') };

/** The language that most of a text's prose is in, if that is Japanese or English. */
export function languageOf(text: string): Language | null {
  const { ja, en, other } = proseOf(text);
  if (other >= Math.max(ja, en)) return null;
  return ja >= en ? 'ja' : 'en';
}

/** The languages that may answer a case: the prompt's own and any that it asks for by name. None means no gate. */
function askedLanguages({ prompt, answerLanguage }: FrozenCase): Language[] {
  if (answerLanguage) return answerLanguage === 'any' ? [] : [answerLanguage];
  const prose = proseOf(prompt);
  if (prose.other >= Math.max(prose.ja, prose.en) || THIRD_LANGUAGE_NAMED.test(prompt)) return [];
  return Language.options.filter((language) => prose[language] > 0 || NAMED[language].test(prompt));
}

export function languageFindings(frozen: FrozenCase, answer: string): Finding[] {
  const asked = askedLanguages(frozen);
  if (asked.length === 0) return [];
  const prose = proseOf(answer);
  const wanted = asked.reduce((sum, language) => sum + prose[language], 0);
  const unwanted = prose.ja + prose.en + prose.other - wanted;
  if (unwanted < MIN_WORDS || unwanted <= wanted * TOLERATED_RATIO) return [];
  if (frozen.expected !== null && isSameAnswer(answer, frozen.expected)) return [];
  const message = say(
    `The answer is not in ${asked.map((language) => NAMES[language].en).join(' or ')}. If that is intended, set the case’s answerLanguage.`,
    `回答が${asked.map((language) => NAMES[language].ja).join('または')}で書かれていません。意図どおりであれば、ケースの回答言語（answerLanguage）を設定してください。`,
  );
  return [{ kind: 'language', message }];
}
