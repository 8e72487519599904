import { describe, expect, it } from '@jest/globals';
import { DEFAULT_GATE, Gate, type GateRules, type Manifest } from '@pxchat/contracts';
import * as fc from 'fast-check';
import { marks, results, run, variantNamed } from './figures.fixture';
import { baselineVariantFor, releaseGate } from './index';

function gate(cases: Iterable<string>, baseline: Iterable<string> | null = null, rules: Partial<GateRules> = {}): Gate {
  const figures = run(results(cases), { gate: { ...DEFAULT_GATE, ...rules } });
  return Gate.parse(releaseGate(figures, baseline === null ? null : run(results(baseline))));
}

function twoVariants(main: string, branch: string, manifest: Partial<Manifest> = {}) {
  const variants = [variantNamed('main'), variantNamed('branch')];
  return run([...results(main), ...results(branch, () => ({ variant: 1 }))], { variants, ...manifest });
}

describe('the release gate', () => {
  it.each([
    [{ p: 27, f: 3 }, 'pass'],
    [{ p: 26, f: 4 }, 'fail'],
    [{ p: 7, e: 3 }, 'inconclusive'],
    [{ p: 99, u: 1 }, 'inconclusive'],
    [{ p: 99, c: 1 }, 'inconclusive'],
    [{ p: 5, f: 1, o: 4 }, 'inconclusive'],
    [{ p: 5, f: 2, o: 3 }, 'fail'],
    [{ p: 8, P: 2 }, 'pass'],
    [{ p: 8, F: 2 }, 'fail'],
    [{}, 'inconclusive'],
  ])('takes %j as %s', (counts, verdict) => {
    expect(gate(marks(counts)).verdict).toBe(verdict);
  });

  it('says why it passes', () => {
    expect(gate(marks({ p: 27, f: 3 })).reasons).toEqual([
      'The pass rate is 90% (27 of 30), which meets the required 90%.',
      'Every result has a verdict.',
      'There is no baseline to compare with.',
    ]);
  });

  it('gives failures first, then what is open, and nothing that holds', () => {
    const rows = results(marks({ f: 1, p: 96, e: 2, o: 1 }), (index) => ({ isReleaseCritical: index === 0 }));
    expect(releaseGate(run(rows), null).reasons).toEqual([
      '1 release-critical case failed: c0.',
      'There is no verdict for 3 of 100 results: 2 errored and 1 not finished.',
    ]);
  });

  it('never rounds a rate up to the limit that it missed', () => {
    expect(gate(marks({ p: 2249, f: 251 })).reasons[0]).toContain('89.96% (2249 of 2500), below the required 90%');
  });

  it('fails one bad variant beside a perfect one, though together they reach the rate', () => {
    const { verdict, reasons } = releaseGate(twoVariants(marks({ p: 10 }), marks({ p: 8, f: 2 })), null);
    expect([verdict, reasons]).toEqual(['fail', ['branch: The pass rate is 80% (8 of 10), below the required 90%.']]);
  });
});

describe('release-critical cases', () => {
  const withCritical = (samples: string, requireCritical = true) => {
    const rows = results([samples, ...Array<string>(19).fill('ppp')], (index) => ({ isReleaseCritical: index === 0 }));
    return releaseGate(run(rows, { gate: { ...DEFAULT_GATE, requireCritical } }), null).verdict;
  };

  it('must pass every sample', () => {
    const verdicts = ['ppp', 'ppf', 'ppe', 'ppP'].map((samples) => withCritical(samples));
    expect(verdicts).toEqual(['pass', 'fail', 'inconclusive', 'pass']);
    expect(withCritical('ppf', false)).toBe('pass');
  });

  it('are named where the run left them out, in a short list, without failing it', () => {
    const criticalLeftOut = Array.from({ length: 500 }, (_, index) => `k${index}`);
    const passing = releaseGate(run(results('p'), { criticalLeftOut }), null);
    expect(passing.verdict).toBe('pass');
    expect(passing.reasons.at(-1)).toMatch(/left out 500 release-critical cases: k0, .* k9 and 490 more\.$/);
    expect(releaseGate(run(results('f'), { criticalLeftOut }), null).reasons.at(-1)).toContain('left out');
  });
});

describe('against a baseline', () => {
  const perfect = marks({ p: 100 });

  it('allows a drop of exactly 3 points and no more, and records the figures used', () => {
    expect(gate(marks({ p: 97, f: 3 }), perfect)).toMatchObject({
      verdict: 'pass',
      baseline: [{ baselineVariant: 'main', pairs: 100, passRate: 1, passRateDelta: -0.03, regressions: 3 }],
    });
    expect(gate(marks({ p: 96, f: 4 }), perfect).reasons).toEqual([
      'On the 100 cases shared with the baseline, the pass rate fell by 4 points, more than the 3 points allowed.',
    ]);
  });

  it('allows exactly 3 points made of thirds too', () => {
    const cases = (dropped: number) => Array.from({ length: 100 }, (_, index) => (index < dropped ? 'ppf' : 'ppp'));
    const verdicts = [9, 10].map((dropped) => gate(cases(dropped), cases(0), { notSignificantlyWorse: false }).verdict);
    expect(verdicts).toEqual(['pass', 'fail']);
  });

  it('fails a small drop that is significant', () => {
    expect(gate(marks({ p: 994, f: 6 }), marks({ p: 1000 })).reasons).toEqual([
      expect.stringContaining('significantly worse than the baseline'),
    ]);
  });

  it('limits regressions, however many fixes there are', () => {
    const [before, after] = [marks({ p: 95, f: 5 }), marks({ f: 2, p: 98 })];
    expect(gate(after, before, { maxRegressions: 2 }).verdict).toBe('pass');
    expect(gate(after, before, { maxRegressions: 1 }).reasons).toEqual([
      '2 cases regressed from the baseline, more than the 1 allowed: c0, c1.',
    ]);
  });

  it('does not take new hard cases for a drop', () => {
    expect(gate(marks({ p: 90, f: 10 }), marks({ p: 90 })).verdict).toBe('pass');
  });

  it('does not take errors for a drop', () => {
    expect(gate(marks({ p: 70, e: 30 }), perfect, { maxRegressions: 0 }).verdict).toBe('inconclusive');
  });

  it('counts the baseline’s reviews', () => {
    expect(gate(marks({ p: 95, f: 5 }), marks({ p: 95, P: 5 })).verdict).toBe('fail');
  });

  it('minds the baseline’s errors only where they could hide a drop', () => {
    const baseline = marks({ p: 95, e: 5 });
    expect([gate(perfect, baseline).verdict, gate(marks({ p: 95, f: 5 }), baseline).verdict]).toEqual([
      'pass',
      'inconclusive',
    ]);
  });

  it.each([
    ['not comparable', run(results(perfect), { lang: 'ja' })],
    ['no case with the same content', run(results(perfect, () => ({ contentHash: 'other' })))],
    ['is labelled "main"', run([], { variants: [variantNamed('a'), variantNamed('b')] })],
    ['not available', null],
  ])('is inconclusive where the baseline is of no use (%s), unless no rule needs it', (reason, baseline) => {
    const against = (cases: string, rules = DEFAULT_GATE) =>
      releaseGate(run(results(cases), { baselineRunId: 'base', gate: rules }), baseline);
    expect(against(perfect)).toMatchObject({ verdict: 'inconclusive', reasons: [expect.stringContaining(reason)] });
    expect(against('f').verdict).toBe('fail');
    expect(against(perfect, { ...DEFAULT_GATE, maxDrop: null, notSignificantlyWorse: false }).verdict).toBe('pass');
  });

  it('finds the baseline’s variant by label, else takes its only one', () => {
    const two = twoVariants('p', 'p');
    const found = [baselineVariantFor(two, 'branch'), baselineVariantFor(two, 'x'), baselineVariantFor(run([]), 'x')];
    expect(found).toEqual([1, null, 0]);
  });

  it('holds the other variants against one of the run’s own, which is not itself gated', () => {
    const ab = (main: string, branch: string) =>
      releaseGate(twoVariants(main, branch, { baselineVariant: 'main' }), null);
    expect(ab(marks({ f: 100 }), perfect)).toMatchObject({
      verdict: 'pass',
      baseline: [{ variant: 'branch', baselineVariant: 'main', passRateDelta: 1 }],
    });
    expect(ab(perfect, marks({ p: 95, f: 5 })).verdict).toBe('fail');
    expect(ab(marks({ p: 99, e: 1 }), perfect).verdict).toBe('inconclusive');
  });

  it('still gates a run whose only variant is named as its baseline', () => {
    expect(releaseGate(run(results('f'), { baselineVariant: 'main' }), null).verdict).toBe('fail');
  });
});

describe('for any outcomes and rules, the gate', () => {
  const RANK = { fail: 0, inconclusive: 1, pass: 2 };
  const outcomes = fc
    .constantFrom('pppppppppppf', 'ppf', 'ppppppppppppppfeuco')
    .chain((pool) => fc.string({ unit: fc.constantFrom(...pool), minLength: 32, maxLength: 32 }));
  const world = fc.record({
    cases: outcomes,
    baseline: outcomes,
    rules: fc.record({
      minPassRate: fc.constantFrom(0, 0.75, 0.9),
      requireCritical: fc.boolean(),
      maxDrop: fc.constantFrom(null, 0.03, 0.25),
      notSignificantlyWorse: fc.boolean(),
      maxRegressions: fc.constantFrom(null, 0, 4),
    }),
  });
  const rows = (samples: string) =>
    results(samples.match(/../g) ?? [], (index) => ({
      cluster: index < 3 ? 's' : null,
      isReleaseCritical: index === 5,
    }));
  const verdictOf = (cases: string, baseline: string, rules: GateRules) =>
    releaseGate(run(rows(cases), { gate: rules }), run(rows(baseline))).verdict;
  const options = { seed: 1, numRuns: 300 };

  it('never gets worse when a result gets better', async () => {
    await fc.assert(
      fc.property(world, fc.nat(31), ({ cases, baseline, rules }, at) => {
        const ranks = [...'fep'].map((mark) => RANK[verdictOf([...cases].with(at, mark).join(''), baseline, rules)]);
        expect(ranks[0] === RANK.fail || ranks[1] !== RANK.fail).toBe(true);
        expect(ranks[2]).toBe(Math.max(...ranks));
        expect(ranks[1]).not.toBe(RANK.pass);
      }),
      options,
    );
  });

  it('fails exactly where it would with every open result passed', async () => {
    await fc.assert(
      fc.property(world, ({ cases, baseline, rules }) => {
        const atBest = verdictOf(cases.replace(/[euco]/g, 'p'), baseline.replace(/[euco]/g, 'f'), rules);
        expect(verdictOf(cases, baseline, rules) === 'fail').toBe(atBest === 'fail');
      }),
      options,
    );
  });

  it('does not depend on the order of results', async () => {
    const order = fc.shuffledSubarray([...Array(32).keys()], { minLength: 32 });
    await fc.assert(
      fc.property(world, order, ({ cases, baseline, rules }, indexes) => {
        const shuffled = (samples: string) => indexes.flatMap((index) => rows(samples).slice(index, index + 1));
        expect(releaseGate(run(shuffled(cases), { gate: rules }), run(shuffled(baseline).reverse()))).toEqual(
          releaseGate(run(rows(cases), { gate: rules }), run(rows(baseline))),
        );
      }),
      { seed: 1, numRuns: 50 },
    );
  });
});
