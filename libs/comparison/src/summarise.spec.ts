import { describe, expect, it } from '@jest/globals';
import { type ResultFigures, VariantSummary } from '@pxchat/contracts';
import { clusteredWilson, wilson } from '@pxchat/stats';
import { marks, perAxis, results, run, variantNamed } from './figures.fixture';
import { agreement, summarise } from './index';

const summary = (rows: ResultFigures[]): VariantSummary => VariantSummary.parse(summarise(run(rows))[0]);

describe('a variant’s summary', () => {
  it('keeps errors in the denominator: 7 passes and 3 errors are 70%', () => {
    expect(summary(results(marks({ p: 7, e: 3 })))).toMatchObject({
      passRate: 0.7,
      interval: wilson(7, 10),
      passPowK: [0.7],
      counts: { passed: 7, failed: 0, errored: 3 },
    });
  });

  it('counts a review in place of the machine’s outcome, and an open result only as planned', () => {
    const counts = { planned: 9, passed: 3, failed: 2, errored: 1, unscored: 1, cancelled: 1 };
    expect(summary(results('pfeucoPPF')).counts).toEqual(counts);
  });

  it('keeps variants apart, also one with no results', () => {
    const variants = ['a', 'b', 'c'].map((label) => variantNamed(label));
    const summaries = summarise(run([...results('pp'), ...results('pf', () => ({ variant: 1 }))], { variants }));
    expect(summaries.map((one) => VariantSummary.parse(one).passRate)).toEqual([1, 0.5, 0]);
  });

  it('does not take samples or a scenario’s turns for more cases', () => {
    const ofFour = (size: number) => clusteredWilson(Array.from({ length: 4 }, () => ({ size, total: size })));
    expect(summary(results(Array<string>(4).fill('ppppp'))).interval).toEqual(ofFour(1));
    expect(summary(results(marks({ p: 12 }), (index) => ({ cluster: `s${index % 4}` }))).interval).toEqual(ofFour(3));
  });

  it('gives pass^k, and calls a case flaky only if it both passed and failed', () => {
    expect(summary(results(['pp', 'pf', 'pe', 'ff']))).toMatchObject({ passPowK: [0.5, 0.25], flakyCases: ['c1'] });
  });

  it.each([
    ['ppf', [1, 2, 0], 3],
    ['ppe', [1, 2, null], 3],
    ['ppe', [1, 2, 4], 7],
    ['ppo', [1, 2, null], 3],
    ['ppu', [1, 2, null], null],
    ['eee', [null, null, null], null],
  ])('costs %s at %j as %j', (cases, costs, agentUsd) => {
    expect(summary(results(cases, (index) => ({ agentUsd: costs[index] }))).agentUsd).toBe(agentUsd);
  });

  it('averages scores over scored results, and latency over answers', () => {
    const rows = results(marks({ p: 20, e: 1 }), (index) => ({
      scores: index < 2 ? perAxis(4 + index) : null,
      latencyMs: index < 20 ? (20 - index) * 100 : 1,
    }));
    expect(summary(rows)).toMatchObject({ meanScores: perAxis(4.5), latencyMs: { mean: 1050, p50: 1000, p95: 1900 } });
  });

  it('breaks results down by tag', () => {
    const rows = results('pfe', (index) => ({ tags: index === 0 ? ['料金', '__proto__', '料金'] : ['料金'] }));
    expect(summary(rows).tags).toMatchObject([
      { tag: '__proto__', passRate: 1 },
      { tag: '料金', passRate: 1 / 3, counts: { planned: 3, errored: 1 } },
    ]);
  });
});

describe('agreement', () => {
  it('gives the confusion matrix and kappa', () => {
    const cell = (count: number, judge: 'pass' | 'fail', reference: 'pass' | 'fail') =>
      Array.from({ length: count }, () => ({ judge, reference }));
    const pairs = [
      cell(20, 'pass', 'pass'),
      cell(5, 'pass', 'fail'),
      cell(10, 'fail', 'pass'),
      cell(15, 'fail', 'fail'),
    ];
    expect(agreement(pairs.flat())).toEqual({
      items: 50,
      matrix: { bothPass: 20, onlyJudgePass: 5, onlyJudgeFail: 10, bothFail: 15 },
      agreement: 0.7,
      kappa: 0.4,
    });
  });

  it('is unknown with no items', () => {
    expect(agreement([])).toMatchObject({ items: 0, agreement: null, kappa: null });
  });
});
