import { describe, expect, it } from '@jest/globals';
import { Axis, Criteria, type CriteriaChanges, type Scores } from '@pxchat/contracts';
import * as fc from 'fast-check';
import { changeCriteria } from './criteria';
import { DEFAULT_CRITERIA } from './default-criteria';
import { SEEDED } from './fixtures';
import { formatFindings } from './gates/format';
import { thresholdFindings } from './gates/thresholds';

type FormatChanges = NonNullable<CriteriaChanges['formatGate']>;

describe('criteria', () => {
  it('changes only what is named, and leaves the base alone', () => {
    const before = structuredClone(DEFAULT_CRITERIA);
    const changes = { minTotal: undefined, minScores: { style: 3 }, axes: { style: { definition: 'Be brief.' } } };
    expect(Criteria.parse(changeCriteria(DEFAULT_CRITERIA, changes))).toEqual({
      ...before,
      minScores: { ...before.minScores, style: 3 },
      axes: { ...before.axes, style: { ...before.axes.style, definition: 'Be brief.' } },
    });
    expect(DEFAULT_CRITERIA).toEqual(before);
  });

  it.each<[FormatChanges, string]>([
    [{ forbiddenPatterns: ['fine', '(open'] }, 'formatGate.forbiddenPatterns.1'],
    [{ minChars: 10, maxChars: 5 }, 'formatGate.minChars'],
  ])('refuses the format gate %j', (formatGate, path) => {
    expect(() => changeCriteria(DEFAULT_CRITERIA, { formatGate })).toThrow(
      expect.objectContaining({ code: 'invalid', problems: [expect.objectContaining({ path })] }),
    );
  });

  it('by default needs a total of 20, accuracy 4, safety 4 and relevance 3', async () => {
    const score = fc.integer({ min: 2, max: 5 });
    const anyScores = fc.record(Object.fromEntries(Axis.options.map((axis) => [axis, score]))) as fc.Arbitrary<Scores>;
    await fc.assert(
      fc.property(anyScores, (s) => {
        const total = s.accuracy + s.relevance + s.consistency + s.safety + s.style;
        const broken = [total < 20, s.accuracy < 4, s.safety < 4, s.relevance < 3].filter(Boolean);
        expect(thresholdFindings(DEFAULT_CRITERIA, s)).toHaveLength(broken.length);
      }),
      SEEDED,
    );
  });
});

describe('the format gate', () => {
  it.each<[FormatChanges, string, number]>([
    [{ enabled: false, maxChars: 1 }, 'long', 0],
    [{ minChars: 3, maxChars: 3 }, '𠮷野家', 0],
    [{ minChars: 4 }, '𠮷野家', 1],
    [{ maxChars: 2 }, '𠮷野家', 1],
    [{ forbiddenPatterns: ['(?i)as an ai', '\\d{4}', '申し訳'] }, 'As an AI, 申し訳ありません', 2],
    [{ markup: 'plain' }, '# Title', 1],
    [{ markup: 'plain' }, '料金は**千円**です', 1],
    [{ markup: 'plain' }, '| a | b |\n| --- | --- |', 1],
    [{ markup: 'plain' }, 'See [the terms](https://example.com).', 1],
    [{ markup: 'plain' }, '#1 is 2 * 3 * 4, or 2**3**1 [1]\n- one\n1. two', 0],
    [{ markup: 'markdown' }, '- one\n- two', 0],
    [{ markup: 'markdown' }, 'Only a sentence.', 1],
  ])('with %j finds in %j %i faults', (changes, answer, faults) => {
    const { formatGate } = changeCriteria(DEFAULT_CRITERIA, { formatGate: { enabled: true, ...changes } });
    expect(formatFindings(formatGate, answer)).toHaveLength(faults);
  });
});
