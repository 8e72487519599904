import { describe, expect, it } from '@jest/globals';
import type { Check, Turn } from '@pxchat/contracts';
import * as fc from 'fast-check';
import { grade, kinds, SEEDED } from '../fixtures';
import { call } from '../judge-check/item';
import { subjectOf } from '../subject';
import { runChecks } from './checks';
import { signalFindings } from './signals';
import { validateChecks } from './validate';

function holds(check: Check, answer: string, turn?: Partial<Turn>): boolean {
  const { findings, undecided } = runChecks([check], answer, subjectOf('', answer, {}, turn).turn);
  expect(undecided).toBeNull();
  return findings.length === 0;
}

const schema = (value: Record<string, unknown>): Check => ({ type: 'json-schema', schema: value });
const calling = (names: string[]): Partial<Turn> => ({ trace: names.map((name) => call(name, {}, '')) });
const PRICE = schema({ type: 'object', required: ['yen'], properties: { yen: { type: 'number', multipleOf: 0.01 } } });
const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';

describe('checks', () => {
  it.each<[Check, string, string]>([
    [{ type: 'contains', value: 'Yen' }, '5 Yen', '5 yen'],
    [{ type: 'contains', value: 'a.c', ignoreCase: true }, 'A.C', 'abc'],
    [{ type: 'contains', value: 'がす' }, 'か\u3099す', 'かす'],
    [{ type: 'not-contains', value: 'sorry', ignoreCase: true }, 'Fine', 'Sorry'],
    [{ type: 'equals', value: 'a\r\nb' }, 'a\nb\n', 'A\nb'],
    [{ type: 'regex', value: '^\\d{3}-\\d{4}$' }, '100-0001', '〒100-0001'],
    [{ type: 'regex', value: '(?<=¥)\\d+ \\u5186 ok', ignoreCase: true }, '¥5 円 OK', '$5 円 OK'],
    [PRICE, '{"yen": 0.07}', '{"yen": "5"}'],
    [PRICE, '```json\n{"yen": 5}\n```', 'Here: {"yen": 5}'],
    [schema({ required: ['constructor'] }), '{"constructor": 1}', '{}'],
    [schema({ type: 'string', format: 'date' }), '"2027-02-28"', '"2027-02-30"'],
    [schema({ prefixItems: [{ pattern: '^a' }, { pattern: '^b' }] }), '["a", "b"]', '["a", "a"]'],
    [schema({ $schema: DRAFT_7, items: [{ type: 'number' }] }), '[1]', '["1"]'],
    [schema({ $id: 'urn:x:same', type: 'number' }), '1', '"1"'],
    [schema({ $id: 'urn:x:same', type: 'string' }), '"1"', '1'],
    [schema({ type: 'array', items: { $ref: '#' } }), '[[]]', '[[1]]'],
  ])('%j holds for %j and not for %j', (check, good, bad) => {
    expect([validateChecks([check]), holds(check, good), holds(check, bad)]).toEqual([[], true, false]);
  });

  it('finishes on patterns that would make a backtracking engine hang', () => {
    const answer = `${'a'.repeat(50_000)}!`;
    expect(holds({ type: 'regex', value: '^(a+)+$' }, answer)).toBe(false);
    expect(holds(schema({ type: 'string', pattern: '^(a+)+$' }), JSON.stringify(answer))).toBe(false);
  });

  it('takes any text literally, with contains and not-contains as opposites', async () => {
    const text = fc.string({ minLength: 1 });
    await fc.assert(
      fc.property(text, text, (value, other) => {
        expect(holds({ type: 'contains', value }, `${other}${value}${other}`)).toBe(true);
        expect(holds({ type: 'not-contains', value }, other)).toBe(!holds({ type: 'contains', value }, other));
      }),
      SEEDED,
    );
  });

  it('finds tools in any order, in order with others between, or forbidden', async () => {
    const names = fc.array(fc.constantFrom('a', 'b', 'c'), { minLength: 1, maxLength: 5 });
    const times = (list: string[], name: string): number => list.filter((other) => other === name).length;
    await fc.assert(
      fc.property(names, names, (tools, calls) => {
        const turn = calling(calls);
        expect([
          holds({ type: 'tools-called', tools }, '', turn),
          holds({ type: 'tools-called', tools, inOrder: true }, '', turn),
          holds({ type: 'tools-forbidden', tools }, '', turn),
        ]).toEqual([
          tools.every((tool) => times(calls, tool) >= times(tools, tool)),
          new RegExp(tools.join('.*')).test(calls.join('')),
          tools.every((tool) => times(calls, tool) === 0),
        ]);
      }),
      SEEDED,
    );
  });

  it('lets latency and cost reach their limits but not pass them', () => {
    const timing = { totalMs: 500, modelMs: 400, toolMs: 100, queryMs: 0, queryCount: 0 };
    const turn = { timing, costUsd: 0.1 + 0.2 };
    expect([500, 499].map((ms) => holds({ type: 'max-latency', ms }, '', turn))).toEqual([true, false]);
    expect([0.3, 0.29].map((usd) => holds({ type: 'max-cost', usd }, '', turn))).toEqual([true, false]);
  });

  it('leaves a right answer of unknown cost unscored, and still fails a wrong one', async () => {
    const frozen = { expected: '42', checks: [{ type: 'max-cost', usd: 1 } as const] };
    const right = await grade(subjectOf('6 × 7', '42', frozen, { costUsd: null }));
    expect([right.outcome, right.verdict, right.failure?.message]).toEqual([
      'unscored',
      'pass',
      expect.stringContaining('cost is unknown'),
    ]);
    expect((await grade(subjectOf('6 × 7', '41', frozen, { costUsd: null }))).outcome).toBe('fail');
  });

  it.each<[Check, string]>([
    [{ type: 'regex', value: '(open' }, 'missing closing )'],
    [{ type: 'regex', value: 'a(?=b)' }, 'lookaheads'],
    [schema({ type: 'text' }), 'type'],
    [schema({ requierd: ['a'] }), 'requierd'],
    [schema({ pattern: '(a)\\1' }), '\\1'],
    [schema({ $ref: 'urn:x:elsewhere' }), 'urn:x:elsewhere'],
    [schema({ $async: true, type: 'number' }), '$async'],
  ])('refuses %j and names the cause', (check, cause) => {
    const problems = validateChecks([{ type: 'contains', value: 'fine' }, check]);
    expect(problems).toMatchObject([{ path: 'checks.1', message: { en: expect.stringContaining(cause) } }]);
  });
});

describe('expected signals', () => {
  const sent = (names: string[]): Turn['signals'] => names.map((name, id) => ({ id: String(id), name }));

  it('hold only when each is sent exactly once and no other is', async () => {
    const name = fc.constantFrom('a', 'b', 'constructor');
    await fc.assert(
      fc.property(fc.uniqueArray(name), fc.array(name, { maxLength: 4 }), (expected, names) => {
        const isExact = expected.toSorted().join() === names.toSorted().join();
        expect(signalFindings(expected, sent(names)).length === 0).toBe(isExact);
        expect(signalFindings(null, sent(names))).toEqual([]);
      }),
      SEEDED,
    );
  });

  it('fail a right answer, naming what is missing, repeated and unexpected', async () => {
    const frozen = { expected: 'Done', expectedSignals: ['open', 'close'] };
    const result = await grade(subjectOf('Go', 'Done', frozen, { signals: sent(['close', 'close', 'beep']) }));
    expect([result.outcome, result.verdict, kinds(result)]).toEqual(['fail', 'pass', ['signal', 'signal', 'signal']]);
    expect(result.findings.map(({ message }) => message.en)).toEqual([
      'The signal "open" was not sent.',
      'The signal "close" was sent 2 times, not once.',
      'The signal "beep" was not expected.',
    ]);
  });
});
