import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { passagesOf } from './chunking';
import { PostingList, readPostings } from './postings';
import { termsOf } from './terms';

describe('passages', () => {
  it('carry the headings above them, and a comment in code is no heading', () => {
    const text = 'Intro\n# Plans\n## Basic\n```\n# comment\n```\n## Empty\n# Moving\nCall us.';
    expect([...passagesOf('a.md', text)]).toEqual([
      'Intro',
      '# Plans\n## Basic\n```\n# comment\n```',
      '# Plans\n## Empty',
      '# Moving\nCall us.',
    ]);
  });

  it('are the same with a BOM and CRLF', () => {
    expect([...passagesOf('a.md', '\uFEFF# A\r\nb\r\nc')]).toEqual(['# A\nb\nc']);
  });

  it('of a table each have its header and whole rows', () => {
    const rows = [...Array(300).keys()].map((n) => `${n},東京`);
    const passages = [...passagesOf('rates.csv', ['id,area', ...rows].join('\n'))].map((text) => text.split('\n'));
    expect(passages.map(([header]) => header)).toEqual(['id,area', 'id,area']);
    expect(passages.flatMap((lines) => lines.slice(1))).toEqual(rows);
  });

  it('end at a sentence where a paragraph is too long', () => {
    const passages = [...passagesOf('a.txt', '基本料金は毎月千円です。'.repeat(200))];
    expect(passages.map((text) => text.at(-1))).toEqual(['。', '。', '。']);
  });

  it('are bounded, well formed and lose no character', () => {
    const piece = fc.constantFrom('\n', '\n\n', '\n# ', '\n## ', '\n```', '。', ' ', '😀'.repeat(333), 'x'.repeat(451));
    const property = fc.property(
      fc.array(piece, { maxLength: 30 }),
      fc.constantFrom('a.md', 'a.csv', 'a'),
      (pieces, path) => {
        const marked = pieces.map((text, n) => text + String.fromCodePoint(0x4e00 + n)).join('');
        const passages = [...passagesOf(path, marked)];
        expect(passages.filter((text) => text.length > 1401 || !text.isWellFormed())).toEqual([]);
        const kept = new Set(passages.join(''));
        expect([...new Set(marked)].filter((character) => character.trim() && !kept.has(character))).toEqual([]);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

it('takes words, pairs of characters and single kanji for terms', () => {
  expect(termsOf('ﾌﾟﾗﾝBの料金、Policies')).toEqual(['プラ', 'ラン', 'b', 'の料', '料', '料金', '金', 'policy']);
});

it('reads back any posting list', () => {
  const property = fc.property(fc.uniqueArray(fc.nat(2 ** 30)), (ordinals) => {
    const written = ordinals.sort((a, b) => a - b).map((ordinal) => [ordinal, (ordinal % 300) + 1] as const);
    const list = new PostingList();
    for (const [ordinal, count] of written) list.add(ordinal, count);
    const read: number[][] = [];
    readPostings(list.bytes(), (...posting) => read.push(posting));
    expect(read).toEqual(written);
  });
  fc.assert(property, { seed: 1 });
});

it('matches a number with or without its thousands separators', () => {
  expect(termsOf('１，２３４，５６７円')).toContain('1234567');
  expect(termsOf('100,200')).toEqual(['100200', '100', '200']);
  expect(termsOf('2025,300')).toEqual(['2025', '300']);
});
