import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { cohensKappa } from '@pxchat/stats';
import { results, run } from './figures.fixture';
import { compare } from './index';

const folder = process.env.PXCHAT_TEST_DATA;
const read = (name: string): string => readFileSync(join(folder ?? '', name), 'utf8');

(folder ? describe : describe.skip)('on the public data in PXCHAT_TEST_DATA', () => {
  it('finds the flips and the p-value between two GSM8K systems', () => {
    const lines = read('gsm8k_example_model_solutions.jsonl').trim().split('\n');
    const system = (name: string) => ({
      figures: run(results(lines.map((line) => (JSON.parse(line)[name].is_correct ? 'p' : 'f')))),
      variant: 0,
    });
    const comparison = compare(system('6b_verification'), system('175b_finetuning'));
    expect(comparison).toMatchObject({ verdict: 'worse', pairs: 1319, pValue: expect.closeTo(0.00315066, 8) });
    expect([comparison.regressions.length, comparison.improvements.length]).toEqual([209, 152]);
  });

  it.each([
    [1, 2, 0.85],
    [1, 3, 0.88],
    [2, 3, 0.86],
  ])('gives the published kappa of PandaLM’s annotators %i and %i', (first, second, kappa) => {
    const items: Record<string, number>[] = JSON.parse(read('pandalm_human_testset-v1.json'));
    const ratings = items.map((item) => [item[`annotator${first}`], item[`annotator${second}`]] as const);
    expect(cohensKappa(ratings)).toBeCloseTo(kappa, 2);
  });
});
