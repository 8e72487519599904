import { describe, expect, test } from '@jest/globals';
import { CaseFileFormat, Refusal } from '@pxchat/contracts';
import * as fc from 'fast-check';
import { readCaseFile } from '../index';
import { exported, imported, plan } from '../suite.fixture';

const cases = async (...args) => (await imported(...args)).cases;
const warnings = async (fileName, text) => (await readCaseFile(Buffer.from(text), { fileName })).warnings;

describe('JSON, JSONL and YAML', () => {
  test.each([
    ['a.json', '[{"question": "Q"}]'],
    ['a.json', '["Q"]'],
    ['a.json', '{"question": "Q"}'],
    ['a.json', '{"version": 1, "owners": ["Ann"], "data": [{"input": "Q"}]}'],
    ['a.jsonl', '\uFEFF\r\n{"prompt": "Q"}\r\n\r\n'],
    ['a.jsonl', '[\n  {"prompt": "Q"}\n]'],
    ['a.yml', 'cases:\n  - 質問: Q'],
    ['a.yaml', '---\nprompt: Q\n---\n'],
  ])('%s holding %j is one case', async (name, text) => {
    expect(await cases(name, text)).toMatchObject([{ prompt: 'Q', workflowStatus: 'active' }]);
  });

  test('ids and answers keep their spelling', async () => {
    expect(await cases('a.jsonl', '{"id": 1234567890123456789, "prompt": "Q", "answer": 1.10}')).toMatchObject([
      { sourceCaseId: '1234567890123456789', expected: '1.10' },
    ]);
    const yaml = '- { id: 007, prompt: Q, answer: no }\n- { id: 0, prompt: R, answer: 2024-04-01 }';
    expect(await cases('a.yaml', yaml)).toMatchObject([
      { caseKey: '007', expected: 'no' },
      { caseKey: '0', expected: '2024-04-01' },
    ]);
  });

  test('a structured reference becomes its JSON', async () => {
    expect(await cases('a.json', '[{"prompt": "Q", "expected": {"a": [1]}}]')).toMatchObject([
      { expected: '{"a":[1]}' },
    ]);
  });

  test('each broken line of JSONL is reported by its number', () =>
    expect(plan('a.jsonl', '{"prompt": "Q"}\n\n{broken\n{"prompt": ""}\n7')).rejects.toMatchObject({
      problems: [{ row: 3 }, { row: 4 }, { row: 5 }],
    }));

  test('several lists of cases need --sheet', async () => {
    const file = '{"train": [{"q": "Q"}], "test": [{"q": "R"}]}';
    await expect(plan('a.json', file)).rejects.toThrow('"train", "test"');
    expect(await cases('a.json', file, { sheet: 'test' })).toMatchObject([{ prompt: 'R' }]);
  });

  test('deep nesting and aliases that multiply are refused', async () => {
    const deep = `[{"prompt": "Q", "x": ${'['.repeat(100_000)}${']'.repeat(100_000)}}]`;
    await expect(plan('a.json', deep)).rejects.toThrow('nested more than 64');
    const levels = Array.from({ length: 12 }, (_, i) => `  x${i + 1}: &x${i + 1} [${Array(9).fill(`*x${i}`)}]`);
    const laughs = [`- prompt: Q\n  x0: &x0 ${'ha'.repeat(500)}`, ...levels].join('\n');
    await expect(plan('a.yaml', laughs)).rejects.toThrow('once expanded');
  });
});

describe('scenarios', () => {
  test('a record with turns becomes one, with a reference for each turn', async () => {
    const record = { question_id: 81, category: 'math', turns: ['Q', 'R'], reference: ['', 'B'], target: 'Solve it' };
    expect(await imported('a.jsonl', JSON.stringify(record))).toMatchObject({
      scenarios: [{ scenarioKey: '81', target: 'Solve it' }],
      cases: [
        { caseKey: '81-t1', caseType: 'scenario_turn', scenarioTurn: 1, prompt: 'Q', expected: null, tags: ['math'] },
        { caseKey: '81-t2', scenarioKey: '81', scenarioTurn: 2, prompt: 'R', expected: 'B' },
      ],
    });
  });

  test('chat messages give turns and references, and the system prompt is reported', async () => {
    const messages = Object.entries({ system: 'S', user: 'Q', assistant: 'A' }).map(([role, content]) => ({
      role,
      content,
    }));
    expect(await cases('a.jsonl', JSON.stringify({ messages }))).toMatchObject([{ prompt: 'Q', expected: 'A' }]);
    expect(await warnings('a.jsonl', JSON.stringify({ messages }))).toHaveLength(1);
  });

  test('rows of a sheet count their own turns, and may not share one', async () => {
    const turns = await cases('a.csv', 'scenario,question\nx,Yes\ny,Yes\nx,Yes');
    expect(turns.map(({ scenarioKey, scenarioTurn }) => scenarioKey + scenarioTurn)).toEqual(['x1', 'y1', 'x2']);
    await expect(plan('a.csv', 'scenario,turn,question\nx,1,Q\nx,1,R')).rejects.toMatchObject({
      problems: [{ row: 3 }],
    });
  });
});

describe('promptfoo tests', () => {
  const config = `
prompts: ['Answer: {{topic}}']
defaultTest: { assert: [{ type: latency, threshold: 900 }] }
tests:
  - vars: { topic: rates }
    assert:
      - { type: icontains, value: '{{topic}}' }
      - { type: contains-any, value: [a.b, c] }
      - { type: llm-rubric, value: Is polite }
      - { type: factuality, value: 30 yen }
      - { type: javascript, value: 'process.exit(1)' }`;

  test('become cases, checks and grading notes', async () => {
    expect(await cases('promptfooconfig.yaml', config)).toMatchObject([
      {
        prompt: 'Answer: rates',
        expected: '30 yen',
        notes: 'Is polite',
        checks: [
          { type: 'max-latency', ms: 900 },
          { type: 'contains', value: 'rates', ignoreCase: true },
          { type: 'regex', value: 'a\\.b|c' },
        ],
      },
    ]);
  });

  test('an assertion with no equivalent is reported and kept', async () => {
    expect(await warnings('a.yaml', config)).toMatchObject([
      { row: 1, message: { en: expect.stringContaining('"javascript"') } },
    ]);
    const [{ metadata }] = await cases('a.yaml', config);
    expect(metadata.unsupportedAssertions).toEqual([{ type: 'javascript', value: 'process.exit(1)' }]);
  });

  test('__expected cells are assertions, and plain text must equal the answer', async () => {
    const file = 'question,__expected1,__expected2\nQ,Note: hi,not-contains: sorry\nR,grade: Is short,similar(0.8):x';
    expect(await cases('a.csv', file)).toMatchObject([
      { expected: 'Note: hi', checks: [{ type: 'equals' }, { type: 'not-contains', value: 'sorry' }] },
      { notes: 'Is short', checks: [] },
    ]);
    expect(await warnings('a.csv', file)).toMatchObject([{ row: 3 }]);
  });
});

describe('importing again', () => {
  const actions = ({ rows, missing }) => [
    ...rows.map(({ action }) => action),
    ...missing.map(({ prompt }) => `-${prompt}`),
  ];

  test.each(['caseKey', 'id'])('rows match on %s, and fields that the file lacks keep their values', async (key) => {
    const suite = await imported(
      'a.csv',
      `${key},question,notes,workflowStatus,Owner\n1,Q,N,draft,Ann\n2,R,,,\n3,S,,,`,
    );
    const again = await plan('b.csv', `${key},question\n1,Reworded\n2,R\n4,T`, {}, suite);
    expect(actions(again)).toEqual(['change', 'keep', 'add', '-S']);
    expect(again.rows[0].fields).toEqual({ ...suite.cases[0], prompt: 'Reworded' });
  });

  test('rows with no key match on their prompt, whatever their order or format', async () => {
    const suite = await imported('a.csv', 'question,answer\nQ,A\nR,B');
    expect(actions(await plan('b.yaml', '- { input: R, output: C }\n- Q', {}, suite))).toEqual(['change', 'keep']);
  });

  test('a file of keys changes stored cases and adds none', async () => {
    const suite = await imported('a.csv', 'caseKey,question\nk,Q');
    expect(await cases('b.csv', 'caseKey,tags\nk,"a, b"', {}, suite)).toMatchObject([
      { prompt: 'Q', tags: ['a', 'b'] },
    ]);
    await expect(plan('b.csv', 'caseKey,tags\nk,a\nnew,a', {}, suite)).rejects.toMatchObject({
      problems: [{ row: 3 }],
    });
  });

  test.each(['caseKey,question\nk,Q\nk,R', 'question,answer\nQ,A\nQ,B'])(
    'two rows with one key are never merged',
    (file) =>
      expect(plan('a.csv', file)).rejects.toMatchObject({
        problems: [{ row: 3, message: { en: expect.stringContaining('Row 2') } }],
      }),
  );
});

test.each(CaseFileFormat.options)(
  'a damaged %s file is read or refused, and never crashes the reader',
  async (format) => {
    const whole = await exported(
      format,
      await imported('a.json', '[{"turns": ["Q", "料金"], "tags": "a", "x": {"y": 1}}]'),
    );
    const damage = fc.tuple(
      fc.nat(whole.length - 1),
      fc.nat(20),
      fc.constantFrom('', '"', '[', '{', ',', '\n', ':', '-', '0'),
    );
    await fc.assert(
      fc.asyncProperty(damage, async ([at, lost, put]) => {
        const bytes = Buffer.concat([whole.subarray(0, at), Buffer.from(put), whole.subarray(at + lost)]);
        const outcome = await plan(`a.${format}`, bytes).catch((error) => error);
        expect('rows' in outcome || outcome instanceof Refusal ? null : outcome).toBeNull();
      }),
      { seed: 7, numRuns: Number(process.env.PXCHAT_PROPERTY_RUNS ?? 60) },
    );
  },
);
