import { describe, expect, it } from '@jest/globals';
import { Comparison, type Manifest, type ResultFigures } from '@pxchat/contracts';
import { bonettPrice, clusteredDifference } from '@pxchat/stats';
import { meanBy, range } from 'es-toolkit';
import * as fc from 'fast-check';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { CRITERIA, JUDGE, marks, results, run, variantNamed } from './figures.fixture';
import { compare } from './index';

function between(base: ResultFigures[], candidate: ResultFigures[], manifest: Partial<Manifest> = {}): Comparison {
  return Comparison.parse(
    compare({ figures: run(base), variant: 0 }, { figures: run(candidate, manifest), variant: 0 }),
  );
}

const keys = (changes: Comparison['regressions']): string[] => changes.map(({ caseKey }) => caseKey);
const sixFixes = (manifest: Partial<Manifest>): Comparison => between(results('ffffff'), results('pppppp'), manifest);

describe('the verdict', () => {
  it('is better after six fixes, and says so with its figures', () => {
    const comparison = between(results(marks({ f: 6, p: 94 })), results(marks({ p: 100 })));
    expect(comparison).toMatchObject({
      verdict: 'better',
      test: 'mcnemar',
      pairs: 100,
      passRateDelta: 0.06,
      interval: bonettPrice(6, 0, 100),
      pValue: expect.closeTo(0.03125, 12),
    });
    expect(comparison.sentence.en).toMatch(
      /^The candidate is better .* 6 improved .* \+6 points .* about 7.8 points\.$/,
    );
    expect(comparison.sentence.ja).toMatch(/^改善しています.*約7.8ポイント/);
  });

  it('is worse the other way round', () => {
    expect(between(results('pppppp'), results('ffffff'))).toMatchObject({ verdict: 'worse', passRateDelta: -1 });
  });

  it('never comes from five changed cases, however many samples agree', () => {
    const side = (mark: string) => results([...Array<string>(5).fill(mark.repeat(20)), 'p'.repeat(20)]);
    const { verdict, test, sentence } = between(side('f'), side('p'));
    expect([verdict, test]).toEqual(['inconclusive', 'sign-flip']);
    expect(sentence.en).toContain('Fewer than 6 changed cases never decide.');
  });

  it('counts a scenario once', () => {
    const side = (mark: string) => results(mark.repeat(12), (index) => ({ cluster: `s${index % 3}` }));
    const comparison = between(side('f'), side('p'));
    expect(comparison).toMatchObject({
      verdict: 'inconclusive',
      pValue: expect.closeTo(0.25, 12),
      detectableDelta: null,
      interval: clusteredDifference(Array.from({ length: 3 }, () => ({ size: 4, total: 4 }))),
    });
    expect(comparison.sentence.en).toContain('too few to detect');
  });

  it.each(['e', 'u', 'c', 'o'])('is not better for six fixes beside thirty missing verdicts (%s)', (mark) => {
    const comparison = between(results(marks({ f: 6, p: 30 })), results(marks({ p: 6, [mark]: 30 })));
    expect(comparison).toMatchObject({ verdict: 'inconclusive', regressions: [], passRateDelta: -24 / 36 });
    expect([comparison.improvements.length, comparison.undecided.length]).toEqual([6, 30]);
    expect(comparison.sentence.en).toContain('verdicts are missing in 30 cases');
  });

  it('is not better merely because the base errored', () => {
    expect(between(results(marks({ e: 20 })), results(marks({ p: 20 })))).toMatchObject({
      verdict: 'inconclusive',
      improvements: [],
      pValue: 1,
    });
  });

  it('stands where the missing verdicts cannot change it', () => {
    expect(between(results(marks({ f: 20, p: 2 })), results(marks({ p: 20, e: 2 }))).verdict).toBe('better');
  });

  it('holds, once given, however the missing verdicts fall', async () => {
    const sample = (mostly: string) => fc.constantFrom(...`${mostly.repeat(9)}pfe`);
    const side = (mostly: string) =>
      fc.array(fc.string({ unit: sample(mostly), minLength: 2, maxLength: 2 }), { minLength: 12, maxLength: 12 });
    let decided = 0;
    await fc.assert(
      fc.property(side('f'), side('p'), fc.func(fc.constantFrom('p', 'f')), (base, candidate, verdictOf) => {
        const rows = (cases: string[]) => results(cases, (index) => ({ cluster: index < 4 ? 's' : null }));
        const filled = (cases: string[]) =>
          rows(cases.map((one, index) => one.replaceAll('e', (_, at) => verdictOf(one, at, index))));
        if (between(rows(base), rows(candidate)).verdict !== 'better') return;
        decided++;
        expect(between(filled(base), filled(candidate)).verdict).toBe('better');
        expect(between(rows(candidate), rows(base)).verdict).toBe('worse');
      }),
      { seed: 1 },
    );
    expect(decided).toBeGreaterThan(20);
  });

  it.each([
    [1, 10],
    [3, 10],
  ])('rarely calls equal agents different where one has %i samples and the other %i', (few, many) => {
    const generator = xoroshiro128plus(few);
    const mark = (): string => (uniformFloat64(generator) < 0.93 ? 'p' : 'f');
    const side = (samples: number) => results(range(20).map(() => range(samples).map(mark).join('')));
    const trials = range(500).map(() => between(side(few), side(many)));
    expect(meanBy(trials, ({ verdict }) => Number(verdict !== 'inconclusive'))).toBeLessThanOrEqual(0.05);
    expect(meanBy(trials, ({ interval: [low = 1, high = -1] }) => Number(low <= 0 && high >= 0))).toBeGreaterThan(0.93);
  });

  it('still finds a real change where the numbers of samples differ, whichever samples show it', () => {
    expect(between(results(marks({ p: 12 })), results(Array<string>(12).fill('pff'))).verdict).toBe('worse');
  });

  it('rests on machine outcomes, with reviews beside them', () => {
    const comparison = between(results('pffffff'), results('PPPPPPP'));
    expect(comparison).toMatchObject({ verdict: 'inconclusive', improvements: [], candidate: { passRate: 0 } });
    expect(comparison.regressions).toMatchObject([{ caseKey: 'c0', candidate: { reviewedPass: 1, reviewedFail: 0 } }]);
  });
});

describe('pairing', () => {
  const suite = (...cases: [key: string, hash: string, marks: string][]): ResultFigures[] =>
    cases.flatMap(([caseKey, contentHash, samples]) => results([samples], () => ({ caseKey, contentHash })));

  it('follows content through a new key, and names what was added, removed or edited', () => {
    const base = suite(['old', 'x', 'p'], ['edit', 'y', 'p'], ['gone', 'z', 'p']);
    const candidate = suite(['new', 'x', 'f'], ['edit', 'y2', 'f'], ['fresh', 'w', 'f']);
    expect(between(base, candidate)).toMatchObject({
      pairs: 1,
      regressions: [{ caseKey: 'new', baseCaseKey: 'old' }],
      added: ['fresh'],
      removed: ['gone'],
      edited: ['edit'],
    });
  });

  it('takes a case inserted above renumbered ones as added', () => {
    const candidate = suite(['1', 'w', 'p'], ['2', 'x', 'p'], ['3', 'y', 'f']);
    expect(between(suite(['1', 'x', 'p'], ['2', 'y', 'f']), candidate)).toMatchObject({
      pairs: 2,
      passRateDelta: 0,
      added: ['1'],
      edited: [],
    });
  });

  it('pairs cases of equal content one to one, equal keys first', () => {
    const candidate = suite(['a', 'x', 'f'], ['b', 'x', 'p'], ['d', 'x', 'p']);
    expect(between(suite(['b', 'x', 'p'], ['c', 'x', 'f']), candidate)).toMatchObject({
      pairs: 2,
      regressions: [],
      improvements: [],
      added: ['d'],
    });
  });

  it('compares rates where the numbers of samples differ', () => {
    const comparison = between(results('ppf'), results(['pppp', 'pppf', 'ppff']));
    expect(comparison).toMatchObject({ test: 'sign-flip', passRateDelta: expect.closeTo(0.25 / 3, 12) });
    expect([keys(comparison.regressions), keys(comparison.improvements)]).toEqual([['c1'], ['c2']]);
  });

  it('lists regressions with critical cases on top, then the largest, and none that an error leaves open', () => {
    const candidate = results(['ppf', 'fff', 'ppf', 'ppe', 'pfe'], (index) => ({ isReleaseCritical: index === 2 }));
    const comparison = between(results(Array<string>(5).fill('ppp')), candidate);
    expect([keys(comparison.regressions), keys(comparison.undecided)]).toEqual([['c2', 'c1', 'c4', 'c0'], ['c3']]);
  });

  it('says so where nothing pairs', () => {
    const comparison = between(suite(['a', 'x', 'f']), suite(['b', 'y', 'p']));
    expect(comparison).toMatchObject({ verdict: 'inconclusive', pairs: 0, interval: [-1, 1], pValue: 1 });
    expect(comparison.sentence.en).toContain('no case with the same content');
  });

  it('handles 100,000 renamed cases of one content', () => {
    const side = (mark: string) => ({
      figures: run(results(mark.repeat(100_000), (index) => ({ caseKey: `${mark}${index}`, contentHash: 'x' }))),
      variant: 0,
    });
    expect(compare(side('f'), side('p'))).toMatchObject({ verdict: 'better', pairs: 100_000 });
  });
});

describe('manifests', () => {
  it.each<[string, Partial<Manifest>]>([
    ['language', { lang: 'ja' }],
    ['mode', { mode: 'isolated' }],
    ['grading', { grading: 'accuracy' }],
    ['judge', { judge: { ...JUDGE, model: 'judge-2' } }],
    ['judge', { judge: { ...JUDGE, parameters: { temperature: 0 } } }],
    ['criteria', { criteria: { ...CRITERIA, minTotal: 15 } }],
  ])('with another %s are side by side but not comparable', (name, manifest) => {
    const comparison = sixFixes(manifest);
    expect(comparison).toMatchObject({ comparable: false, verdict: 'inconclusive', candidate: { passRate: 1 } });
    expect(comparison.sentence.en).toContain(`differ in ${name}.`);
    expect(comparison.sentence.en.includes('Re-judge')).toBe(name !== 'language' && name !== 'mode');
  });

  it('stay comparable where the same grader has another name, address, price or deadline', () => {
    const judge = {
      ...JUDGE,
      id: crypto.randomUUID(),
      name: 'ci',
      baseUrl: 'http://127.0.0.1:1/v1',
      prices: { input: 1, output: 2 },
      parameters: { timeoutMs: 500, temperature: undefined },
    };
    expect(sixFixes({ judge, criteriaName: 'copy' })).toMatchObject({ comparable: true, verdict: 'better' });
  });

  it('have their differences listed by path, without ids', () => {
    const variants = [variantNamed('main', 'Be brief.')];
    const judge = { ...JUDGE, id: crypto.randomUUID() };
    expect(sixFixes({ variants, judge, sourceRevision: 'r2', baselineRunId: 'run' }).manifestChanges).toEqual([
      { path: 'variant.setup.systemPrompt', base: '', candidate: 'Be brief.' },
      { path: 'sourceRevision', base: null, candidate: 'r2' },
    ]);
  });

  it('must hold the variant that is asked for', () => {
    const figures = run(results('p'));
    expect(() => compare({ figures, variant: 0 }, { figures, variant: 1 })).toThrow('has no such variant');
  });
});
