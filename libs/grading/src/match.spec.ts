import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { grade, kinds, SEEDED } from './fixtures';
import { isSameAnswer } from './match';
import { subjectOf } from './subject';

describe('match grading', () => {
  it('gives Japanese text a full match, with no scores and at no cost', async () => {
    const result = await grade(subjectOf('料金は？', '基本料金は千円です', { expected: '基本料金は千円です' }));
    expect(result).toMatchObject({ outcome: 'pass', verdict: 'pass', scores: null, costUsd: 0, findings: [] });
  });

  it('fails another answer', async () => {
    const result = await grade(subjectOf('料金は？', '基本料金は二千円です', { expected: '基本料金は千円です' }));
    expect([result.outcome, kinds(result)]).toEqual(['fail', ['grader']]);
  });

  it.each([null, '', ' \n'])('leaves a case whose expected is %j unscored', async (expected) => {
    const result = await grade(subjectOf('What is it?', 'これは日本語の回答です。', { expected }));
    expect(result).toMatchObject({ outcome: 'unscored', verdict: null, failure: { transient: false } });
  });

  it.each([
    ['Paris.', ' paris'],
    ['１，０００ 円です。', '1000円です'],
    ['ｶﾞｽ料金', 'ガス料金'],
    ['か\u3099す', 'がす'],
    ['「東京」', '東京'],
    ['**42**.', '42'],
    ['one\r\n two', 'One two'],
    ['−5', '-5'],
    ['It’s 5 ㎏', "it's 5 kg"],
  ])('takes %j for %j', (answer, expected) => {
    expect(isSameAnswer(answer, expected)).toBe(true);
  });

  it.each([
    ['1.5', '15'],
    ['1,5', '15'],
    ['1 5', '15'],
    ['0,500', '0500'],
    ['.5', '5'],
    ['-5', '5'],
    ['5%', '5'],
    ['5!', '5'],
    ['2²', '22'],
    ['1½', '11/2'],
    ['007', '7'],
    ['5 mW', '5 MW'],
    ['8Mb', '8MB'],
    ['C++', 'C#'],
    ['不合格', '合格'],
    ['ビール', 'ビル'],
    ['かぎ', 'かき'],
    ['not Paris', 'Paris'],
    ['.', '!'],
    ['👍', '👎'],
  ])('tells %j from %j', (answer, expected) => {
    expect(isSameAnswer(answer, expected)).toBe(false);
  });

  it('equates two numbers only when they are equal, however they are written', async () => {
    const number = fc.tuple(fc.integer({ min: -20, max: 20 }), fc.integer({ min: -2, max: 6 }));
    const fullWidth = (text: string): string =>
      text.replace(/./g, (c) => String.fromCharCode(c.charCodeAt(0) + 0xfee0));
    await fc.assert(
      fc.property(number, number, (first, second) => {
        const [a = 0, b = 0] = [first, second].map(([digits, power]) => Number(`${digits}e${power}`));
        const written = `${fullWidth(a.toLocaleString('en-US'))}。`;
        expect([isSameAnswer(written, String(a)), isSameAnswer(written, String(b))]).toEqual([true, a === b]);
      }),
      SEEDED,
    );
  });
});
