import { describe, expect, test } from '@jest/globals';
import { CaseFileFormat, Name } from '@pxchat/contracts';
import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import readWorkbook from 'read-excel-file/node';
import { completeCase } from './index';
import { exported, imported, plan } from './suite.fixture';

const TRAPS = [
  ...['=1+1', '+81-3', '-', '@x', '＝1', "'", "'=1", '\'"a"', '"', '""', ',', ';', '|', '、', '\t', '\r', '\n', '\r\n'],
  ...['007', '1234567890123456789', '1.10', '1e3', '0', 'TRUE', 'null', '~', 'no', '2024-01-02', '[]', '[', '{}', '#'],
  ...[
    '_x000D_',
    '_x',
    '<b>&amp;',
    ']]>',
    '{{x}}',
    '$&',
    '\0',
    '\u001b',
    '\u0085',
    '\u2028',
    '\uFEFF',
    '\uFFFF',
    '\ud83d',
  ],
  ...[' ', '　', 'sep=;', '---', ': ', '<<', 'file://a', 'prompt', '基本料金', '😀', 'が'.normalize('NFD'), '\\'],
];
const text = fc
  .array(fc.oneof(fc.constantFrom(...TRAPS), fc.constantFrom(...TRAPS), fc.string({ unit: 'binary', maxLength: 3 })), {
    maxLength: 4,
  })
  .map((parts) => parts.join(''));
const name = text.filter((value) => Name.safeParse(value).data === value && value.isWellFormed());
const names = fc.uniqueArray(name, { maxLength: 3 });
const maybe = (arbitrary) => fc.option(arbitrary, { freq: 3 });
const json = fc.oneof(
  text,
  fc.jsonValue({ maxDepth: 2 }).map((value) => JSON.parse(JSON.stringify(value))),
);
const check = fc.oneof(
  fc.record({ type: fc.constantFrom('contains', 'equals'), value: text.filter(Boolean), ignoreCase: fc.boolean() }),
  fc.record({ type: fc.constant('max-cost'), usd: fc.constantFrom(0, 0.0000001, 1.5) }),
  fc.constant({ type: 'json-schema', schema: { type: 'object', required: ['007'] } }),
);
const fields = fc.record({
  caseKey: name,
  prompt: text.filter((value) => value.trim() !== ''),
  ...Object.fromEntries(
    ['promptJa', 'promptEn', 'expected', 'expectedJa', 'expectedEn', 'notes'].map((field) => [field, maybe(text)]),
  ),
  ...Object.fromEntries(['source', 'sourceCaseId', 'sourceStatus'].map((field) => [field, maybe(name)])),
  answerLanguage: fc.constantFrom(null, 'ja', 'en', 'any'),
  caseType: fc.constantFrom('golden', 'exploratory'),
  workflowStatus: fc.constantFrom('draft', 'active', 'disabled'),
  isReleaseCritical: fc.boolean(),
  tags: names,
  expectedSignals: maybe(names),
  checks: fc.array(check, { maxLength: 2 }),
  metadata: fc.dictionary(text, json, { maxKeys: 2 }),
});
const suites = fc
  .tuple(
    fc.uniqueArray(fields, { minLength: 1, maxLength: 4, selector: ({ caseKey }) => caseKey }),
    fc.record({ scenarioKey: name, name: maybe(name), target: maybe(text), tags: names }),
    fc.nat(3),
  )
  .map(([cases, scenario, turns]) =>
    JSON.parse(
      JSON.stringify({
        cases: cases.map((one, i) =>
          completeCase(i < turns ? { ...one, scenarioKey: scenario.scenarioKey, scenarioTurn: turns - i } : one),
        ),
        scenarios: turns > 0 ? [scenario] : [],
      }),
    ),
  );
const numRuns = Number(process.env.PXCHAT_PROPERTY_RUNS ?? 60);

describe.each(CaseFileFormat.options)('cases exported as %s', (format) => {
  test('import into a new suite as they were, and change nothing in their own', () =>
    fc.assert(
      fc.asyncProperty(suites, async (suite) => {
        const file = await exported(format, suite);
        expect(await imported(`ケース.${format}`, file)).toEqual(suite);
        const again = await plan(`ケース.${format}`, file, {}, suite);
        expect(again).toMatchObject({ rows: suite.cases.map(() => ({ action: 'keep' })), scenarios: [], missing: [] });
      }),
      { seed: 7, numRuns },
    ));
});

const formulas = {
  cases: ['=1+1', '+81-3', '-2', '@SUM(A1)', ' =1'].map((prompt) => completeCase({ prompt })),
  scenarios: [],
};

test('no cell of a CSV export starts a formula', async () => {
  const rows = parse(await exported('csv', formulas), { bom: true, columns: true });
  expect(rows.map(({ prompt }) => prompt)).toEqual(["'=1+1", "'+81-3", "'-2", "'@SUM(A1)", "' =1"]);
});

test('another reader finds text, not formulas, in an xlsx export', async () => {
  const [{ data }] = await readWorkbook(await exported('xlsx', formulas), { trim: false });
  expect(data.slice(1).map((row) => row[1])).toEqual(formulas.cases.map(({ prompt }) => prompt));
});

test('a value too long for an Excel cell is refused, not cut', async () => {
  const suite = (length) => ({
    cases: [completeCase({ caseKey: 'long', prompt: 'Q', expected: 'あ'.repeat(length) })],
    scenarios: [],
  });
  await expect(exported('xlsx', suite(32_768))).rejects.toThrow(/expected of the case "long" has 32768 characters/);
  expect(await imported('a.xlsx', await exported('xlsx', suite(32_767)))).toEqual(suite(32_767));
});
