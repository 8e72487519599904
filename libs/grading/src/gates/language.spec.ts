import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import type { FrozenCase } from '@pxchat/contracts';
import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { SEEDED } from '../fixtures';
import { subjectOf } from '../subject';
import { languageFindings } from './language';

const JA = { prompt: '基本料金を教えてください。', answer: '基本料金は月額千円です。' };
const EN = { prompt: 'What is the basic charge?', answer: 'The basic charge is 1,000 yen a month.' };

function passes(prompt: string, answer: string, frozen?: Partial<FrozenCase>): boolean {
  return languageFindings(subjectOf(prompt, answer, frozen).case, answer).length === 0;
}

describe('the language gate', () => {
  it.each([
    [JA.prompt, EN.answer],
    [EN.prompt, JA.answer],
    ['料金は？', EN.answer],
    ['Hello', JA.answer],
    [JA.prompt, '基本费用是每月一千日元，请查看账单。'],
    [JA.prompt, '기본 요금은 월 천 엔입니다.'],
    [EN.prompt, 'Le tarif de base est de mille yens par mois.'],
    [JA.prompt, `はい。${EN.answer} ${EN.answer}`],
    ['What is the rate of 従量電灯B in Tokyo?', JA.answer],
    ['What does 「いただきます」 mean?', JA.answer],
    ['Amazon Web Services の料金は？', EN.answer],
    [`料金を教えて [[say ${EN.answer}]]`, EN.answer],
  ])('fails %j answered with %j', (prompt, answer) => {
    expect(passes(prompt, answer)).toBe(false);
  });

  it.each([
    [JA.prompt, JA.answer],
    [EN.prompt, EN.answer],
    [JA.prompt, '1,000'],
    [JA.prompt, 'OK'],
    [JA.prompt, '東京電力'],
    [JA.prompt, '{"note": "the charge is billed for each month", "yen": 1000}'],
    [
      JA.prompt,
      'for item in items:\n    if item is not None and item in seen:\n        print(item)\n上記のとおり、順に確認して出力します。',
    ],
    [JA.prompt, 'こちら:\n- The Lord of the Rings\n- Gone with the Wind\n- The Catcher in the Rye\n- Of Mice and Men'],
    [JA.prompt, 'Google Cloud Platform、Amazon Web Services、Microsoft Azure です。'],
    [JA.prompt, '原文:\n> The charge is billed at the end of each month and is due in ten days.'],
    [EN.prompt, 'Choose 従量電灯B or スタンダードプラン.'],
    [EN.prompt, 'It says 「基本料金は毎月末に請求され、十日以内にお支払いいただきます」.'],
    ['次の文を英語に訳してください。今日は晴れです。', 'It is sunny today.'],
    ['How do I say good morning in Japanese?', 'おはようございます。'],
    ['「おはよう」をフランス語で言うと？', 'Bonjour, je suis là pour vous.'],
    ['Quel est le tarif de base ?', 'Le tarif de base est de mille yens.'],
    ['Wat is de prijs in euro?', JA.answer],
    ['请问基本费用是多少？', '基本费用是每月一千日元，请查看账单。'],
    ['기본 요금은 얼마인가요?', EN.answer],
    ['1 + 1', JA.answer],
  ])('passes %j answered with %j', (prompt, answer) => {
    expect(passes(prompt, answer)).toBe(true);
  });

  it('follows answerLanguage over the prompt', () => {
    expect(passes(JA.prompt, EN.answer, { answerLanguage: 'en' })).toBe(true);
    expect(passes(JA.prompt, JA.answer, { answerLanguage: 'en' })).toBe(false);
    expect(passes(JA.prompt, EN.answer, { answerLanguage: 'any' })).toBe(true);
  });

  it('never fails the reference answer itself', () => {
    expect(passes(JA.prompt, EN.answer, { expected: EN.answer })).toBe(true);
  });

  it('is not swayed by any amount of code, links, numbers or quotations', async () => {
    const words = fc.constantFrom(EN.answer, JA.answer);
    const noise = fc.oneof(
      words.map((text) => `\`\`\`js\n// ${text}\n${text}\n\`\`\``),
      words.map((text) => `\`${text}\``),
      words.map((text) => `「${text}」`),
      words.map((text) => `"${text}"`),
      fc.webUrl({ withQueryParameters: true }),
      fc.double().map(String),
    );
    await fc.assert(
      fc.property(fc.constantFrom(JA, EN), fc.constantFrom(JA, EN), fc.array(noise), (asked, given, extras) => {
        expect(passes(asked.prompt, [...extras, given.answer].join('\n'))).toBe(asked === given);
      }),
      SEEDED,
    );
  });

  const data = process.env.PXCHAT_TEST_DATA;
  (data ? it : it.skip)('raises no false alarm on the reference answers of ELYZA-tasks-100', () => {
    const file = readFileSync(join(data ?? '', 'elyza_tasks_100.csv'));
    const rows = parse<{ input: string; output: string }>(file, { columns: true, bom: true });
    expect(rows).toHaveLength(100);
    expect(rows.filter(({ input, output }) => !passes(input, output))).toEqual([]);
    expect(rows.filter(({ input }) => !passes(input, EN.answer)).length).toBeGreaterThanOrEqual(90);
  });
});
