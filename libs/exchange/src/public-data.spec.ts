import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { CaseFileFormat } from '@pxchat/contracts';
import { exported, imported } from './suite.fixture';

// Opt-in: PXCHAT_TEST_DATA names a folder with these public files.
const folder = process.env.PXCHAT_TEST_DATA;

const FILES = [
  ['elyza_tasks_100.csv', { cases: 100, scenarios: 0, withExpected: 100, withNotes: 100 }],
  ['ja_mt_bench_question_full.jsonl', { cases: 160, scenarios: 80 }],
  ['promptfoo_self-grading_tests.csv', { cases: 10 }],
  ['promptfoo_simple-csv_tests.csv', { cases: 4 }],
  ['promptfoo_simple-csv_tests.xlsx', { cases: 4 }],
  ['promptfoo_jsonl-test-cases_cases.jsonl', { cases: 2 }],
  ['qnamaker_QnA_Maker_Sample_FAQ.xlsx', { cases: 9, withExpected: 9 }],
  ['qnamaker_SampleQnAs.tsv', { cases: 11, withExpected: 11 }],
  ['gsm8k_example_model_solutions.jsonl', { cases: 1319, withExpected: 1319 }],
];

(folder ? describe : describe.skip)('public case files', () => {
  test.each(FILES)('%s imports whole, and survives export in each format', async (name, counts) => {
    const suite = await imported(name, readFileSync(join(folder, name)));
    expect({
      cases: suite.cases.length,
      scenarios: suite.scenarios.length,
      withExpected: suite.cases.filter(({ expected }) => expected).length,
      withNotes: suite.cases.filter(({ notes }) => notes).length,
    }).toMatchObject(counts);
    for (const format of CaseFileFormat.options) {
      expect(await imported(`again.${format}`, await exported(format, suite))).toEqual(suite);
    }
  });
});
