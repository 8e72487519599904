import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { publicAnswer } from './public-answer';

test.each([
  ['<think>Hm.</think>\n\nYes.', 'Yes.'],
  ['<THINKING>Hm.</THINKING>Yes.', 'Yes.'],
  ['Hm, the template opened this.</think>Yes.', 'Yes.'],
  ['Yes.<think>Never closed', 'Yes.'],
  ['Yes. <think> Never closed', 'Yes.'],
  ['Well, <think> I wonder </think> yes.', 'Well,  yes.'],
  ['Yes. <think> Hm. </think> Really.', 'Yes.  Really.'],
  ['Yes. <think>ユーザーは料金を知りたい</think>', 'Yes.'],
  ['It is 1,000 yen (/sources/wiki/plans.md).', 'It is 1,000 yen.'],
  ['It is in [the price list](/sources/wiki/plans.md).', 'It is in the price list.'],
  ['千円です（出典: /sources/料金/基本.md）。', '千円です。'],
  ['千円です。/sources/料金.mdをご覧ください。', '千円です。をご覧ください。'],
  ['Yes. `/sources/my notes/a b.md`', 'Yes.'],
  ['Yes.\n\nSources:\n- /sources/a.md\n- /sources/b.md', 'Yes.'],
  ['Yes.\n\n---\n**References**\n1. plans.md', 'Yes.'],
  ['はい。\n\n出典：料金表', 'はい。'],
  ['Yes.\n\nSource: /sources/a.md\n\nAnything else?', 'Yes.\n\nAnything else?'],
  ['```\ncat /sources/a.md\n```', '```\ncat …\n```'],
  ['<think>Only this.</think>\nSources: /sources/a.md', ''],
])('%j becomes %j', (text, answer) => expect(publicAnswer(text)).toBe(answer));

test.each([
  'Wrap reasoning in <think> tags.',
  'It goes between <think> and </think> tags.',
  'Use `<think>` and `</think>`.',
  '```html\n<think>x</think>\n```',
  'See https://example.com/sources/a.md for more.',
  'The folder is /etc/apt/sources.list.d/a.list and src/sources/b.ts.',
  '```js\napp.get("/sources/:id")\n```',
  'Your booking is made.\nReference: 12345',
  '電気代は5,000円です。\n参考: 平均は300kWhです',
  'Renewable power has these\nsources:\n\nwind and sun are the main ones.',
  '    indented code',
  '{"a": [1, 2]}',
  '=1+1',
])('%j stays as it is', (text) => expect(publicAnswer(text)).toBe(text));

const SEED = { seed: 1, numRuns: 1000 };
const words = fc.constantFrom(
  'It is 1,000 yen.',
  '基本料金は千円です。',
  '- an item',
  '| a | b |',
  '# Title',
  'See below:',
);
const path = fc.constantFrom(
  '/sources/SECRET.md',
  '/sources/wiki/SECRET.csv:12',
  '/sources/料金/SECRET.txt',
  '/sources/SECRET/',
);
const secret = fc.oneof(
  words.map((text) => `<think>${text} SECRET</think>`),
  words.map((text) => `<think>\nSECRET ${text}\n</think>`),
  fc
    .tuple(
      fc.constantFrom(
        '#',
        '(#)',
        '`#`',
        '**#**',
        '[#](#)',
        '（#）',
        '「#」',
        'Source: #',
        'Sources:\n- #\n- #',
        '出典：#',
      ),
      path,
    )
    .map(([form, one]) => form.replaceAll('#', one)),
);
const joined = (part) =>
  fc.array(fc.tuple(part, fc.constantFrom(' ', '\n', '\n\n')), { maxLength: 8 }).map((parts) => parts.flat().join(''));

test('no reasoning and no path is left, wherever it stands', () => {
  fc.assert(
    fc.property(
      joined(fc.oneof(words, secret)),
      (text) => void expect(publicAnswer(text)).not.toMatch(/SECRET|\/sources|think>/),
    ),
    SEED,
  );
});

test('an answer with nothing private is only trimmed', () => {
  fc.assert(
    fc.property(
      joined(fc.oneof(words, fc.string({ unit: 'grapheme' }))),
      (text) => void expect(publicAnswer(text).trim()).toBe(text.trim()),
    ),
    SEED,
  );
});

test('a megabyte of near misses is filtered in one pass', () => {
  for (const unit of [
    '/sources/',
    '/sources/a ',
    '(/sources/a',
    '<think>',
    'a <think> ',
    '`',
    '```\n',
    'Sources:\n',
    '[',
    ' \n',
  ]) {
    const text = `${unit.repeat(1e6 / unit.length)} /sources/a.md`;
    expect(publicAnswer(text)).not.toContain('/sources/a.md');
  }
});
