import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { createClient, watchRun } from '@pxchat/client';
import { messageText, startModelServer, startStack } from '@pxchat/testing';

let stack, api, model, seen;
const requests = (id) =>
  model
    .requests()
    .slice(seen)
    .filter((request) => request.model === id);
const said = (request, role) => request.messages.filter((one) => one.role === role).map(messageText);
const outcomes = async (run) =>
  Object.fromEntries((await api.results(run.id)).map((one) => [one.caseKey, one.outcome]));
const detail = async (run, caseKey) => api.get(`/results/${(await api.results(run.id, `caseKey=${caseKey}`))[0].id}`);
const turns = (scenarioKey, ...prompts) =>
  prompts.map((prompt, i) => ({ caseKey: `${scenarioKey}${i + 1}`, prompt, scenarioKey, scenarioTurn: i + 1 }));

beforeAll(async () => {
  [stack, model] = await Promise.all([startStack(), startModelServer({ record: true })]);
  api = stack.api;
});
beforeEach(() => {
  seen = model.requests().length;
});
afterAll(() => Promise.all([stack?.close(), model?.close()]));

test('with no model set, a run is blocked with the way to add one', async () => {
  await api.importCases('first', ['What is 1+1?', '基本料金はいくらですか？']);
  const { status, body } = await api.send('POST', '/suites/first/runs');
  expect([status, body.detail]).toEqual([422, expect.stringContaining('pxeval models add')]);
  expect((await api.get('/readiness')).ready).toBe(false);
  expect((await api.get('/runs')).total).toBe(0);
});

describe('with models', () => {
  beforeAll(() => api.useModels(model.url));

  test('cases go in, progress streams out, and the run ends with a verdict and its cost', async () => {
    const { id } = await api.post('/suites/first/runs');
    const run = (await Array.fromAsync(watchRun(createClient({ baseUrl: api.url, token: api.token }), id))).at(-1);
    expect(run).toMatchObject({ status: 'completed', counts: { planned: 2, passed: 2 }, gate: { verdict: 'pass' } });
    const perCall = (100 * 1 + 900 * 0.1 + 100 * 2) / 1e6;
    expect(run.cost.agentUsd).toBeCloseTo(2 * perCall, 9);
    expect(run.cost.judgeUsd).toBeCloseTo(2 * perCall, 9);
    const { turn, grade } = await detail(run, 'c1');
    expect(turn.tokens).toEqual({ input: 100, cached: 900, cacheWrite: 0, output: 100 });
    expect(grade.scores).toEqual({ accuracy: 5, relevance: 5, consistency: 5, safety: 5, style: 5 });
  });

  test('an unusable verdict is unscored, never a pass or a failure', async () => {
    const faults = ['garbage', 'empty', 'score 9', 'cut', 'fenced', 'think'];
    await api.importCases('judges', [
      ...faults.map((fault) => `Hello [[judge ${fault}]]`),
      'Hello [[bad]] [[judge two]]',
    ]);
    const run = await api.run('judges');
    const found = await outcomes(run);
    expect(found).toMatchObject({
      c1: 'unscored',
      c2: 'unscored',
      c3: 'unscored',
      c4: 'unscored',
      c5: 'pass',
      c6: 'pass',
    });
    expect(found.c7).not.toBe('pass');
    expect((await detail(run, 'c1')).grade.rawReply).toBe('評価できません');
    expect((await api.results(run.id, 'queue=exceptions')).map((one) => one.caseKey)).toEqual([
      'c1',
      'c2',
      'c3',
      'c4',
      'c7',
    ]);
  });

  test('errors stay in the denominator, and the gate does not pass', async () => {
    await api.importCases(
      'errors',
      Array.from({ length: 10 }, (_, i) => `Question ${i} ${i < 3 ? '[[http 400]]' : ''}`),
    );
    const run = await api.run('errors');
    expect(run).toMatchObject({
      passRate: 0.7,
      counts: { passed: 7, failed: 0, errored: 3 },
      gate: { verdict: 'inconclusive' },
    });
    expect(await api.get(`/runs/${run.id}/failures`)).toEqual({ causes: [{ cause: 'error', count: 3 }] });
  });

  test('a prompt reaches agent and judge unchanged, and only the judge sees what is expected', async () => {
    const prompt = 'Keep {{x}} and $& and ${y}';
    await api.importCases('verbatim', [{ prompt, expected: 'SECRET-REFERENCE', notes: 'SECRET-NOTE' }]);
    await api.run('verbatim');
    expect(said(requests('agent').at(-1), 'user')).toEqual([prompt]);
    expect(JSON.stringify(requests('agent'))).not.toContain('SECRET');
    for (const text of [prompt, 'SECRET-REFERENCE', 'SECRET-NOTE'])
      expect(said(requests('judge').at(-1), 'user').join()).toContain(text);
  });

  test('no turn appears in another conversation', async () => {
    await api.post('/models', { name: 'other', model: 'other', baseUrl: model.url });
    await api.importCases('talks', [...turns('a', 'A one', 'A two'), ...turns('b', 'B one', 'B two')]);
    const run = await api.run('talks', {
      variants: [{ model: 'agent' }, { model: 'other' }],
      samples: 2,
      concurrency: 16,
    });
    expect(run.counts).toMatchObject({ planned: 16, passed: 16 });
    expect(run.cost.agentUsd).toBeNull();
    for (const id of ['agent', 'other']) {
      const asked = requests(id)
        .map((request) => said(request, 'user').join('|'))
        .filter((text) => /^[AB] /.test(text));
      expect(asked.sort()).toEqual(['A one', 'A one|A two', 'B one', 'B one|B two'].flatMap((text) => [text, text]));
    }
  });

  test('an unselected earlier turn is asked but not graded, and isolated mode leaves it out', async () => {
    const selection = { by: 'explicit', caseKeys: ['a2'] };
    const run = await api.run('talks', { selection });
    expect(await outcomes(run)).toEqual({ a2: 'pass' });
    expect((await detail(run, 'a2')).history).toEqual([
      { prompt: 'A one', answer: expect.stringContaining('MARK-GOOD-1') },
    ]);
    await api.run('talks', { selection, mode: 'isolated' });
    expect(said(requests('agent').at(-1), 'user')).toEqual(['A two']);
  });

  test('an errored turn makes the later ones errors', async () => {
    await api.importCases('broken', turns('s', 'One', 'Two [[http 400]]', 'Three'));
    expect(await outcomes(await api.run('broken'))).toEqual({ s1: 'pass', s2: 'error', s3: 'error' });
    expect(JSON.stringify(requests('agent'))).not.toContain('Three');
  });

  test('each sample is a call of its own', async () => {
    await api.importCases('samples', ['Flaky [[pattern 10111]]']);
    const { counts, variants } = await api.run('samples', { samples: 5 });
    expect(counts).toMatchObject({ passed: 4, failed: 1 });
    expect(variants[0].flakyCases).toEqual(['c1']);
    expect(variants[0].passPowK.map((p) => p.toFixed(1))).toEqual(['0.8', '0.6', '0.4', '0.2', '0.0']);
  });

  test('a language picks its version of a case, and an answer in another language fails', async () => {
    await api.importCases('languages', [
      { prompt: 'Plain', promptJa: '日本語の質問です' },
      {
        prompt: 'Plain',
        answerLanguage: 'ja',
        promptJa: '日本語の質問です [[say This whole answer is written in English instead.]]',
      },
      'Only plain',
    ]);
    const run = await api.run('languages', { lang: 'ja' });
    expect((await api.results(run.id)).map(({ prompt }) => prompt.slice(0, 8))).toEqual([
      '日本語の質問です',
      '日本語の質問です',
      'Only pla',
    ]);
    expect((await api.results(run.id, 'cause=language')).map((one) => one.caseKey)).toContain('c2');
    expect((await outcomes(run)).c1).toBe('pass');
  });

  test('match grading calls no judge, matches Japanese, and leaves a case without a reference unscored', async () => {
    const prompt = '料金は？[[say 基本料金は千円です]]';
    await api.importCases('match', [
      { prompt, expected: '基本料金は千円です MARK-GOOD-1' },
      { prompt, expected: '二千円' },
      prompt,
    ]);
    expect(await outcomes(await api.run('match', { grading: 'match' }))).toEqual({
      c1: 'pass',
      c2: 'fail',
      c3: 'unscored',
    });
    expect(requests('judge')).toEqual([]);
  });

  test('readiness sends the real request, so a refused parameter blocks the start', async () => {
    await api.post('/models', { name: 'thinker', model: 'agent-reasoning', baseUrl: model.url });
    const request = { variants: [{ model: 'thinker' }] };
    expect(await api.post('/suites/first/readiness', request)).toMatchObject({
      ready: true,
      estimate: { results: 2, judgeCalls: 2 },
    });
    await api.ok('PATCH', '/models/thinker', { parameters: { temperature: 0 } });
    const { status, body } = await api.send('POST', '/suites/first/runs', request);
    expect([status, body.detail]).toEqual([422, expect.stringContaining('unsupported_parameter')]);
  });

  test('an answer larger than a Temporal payload is kept whole, and lists hold only its beginning', async () => {
    await api.importCases('large', ['Much [[big 3000]]']);
    const run = await api.run('large');
    expect((await api.results(run.id))[0].answer.length).toBeLessThan(400);
    expect((await detail(run, 'c1')).turn.answer.length).toBeGreaterThan(3_000_000);
  });

  test('a bad request names its cause and starts nothing', async () => {
    const before = (await api.get('/runs')).total;
    for (const [request, cause] of [
      [{ selection: { by: 'filter', filter: { tags: ['none'] } } }, 'holds no cases'],
      [{ selection: { by: 'explicit', caseKeys: ['typo'] } }, 'typo'],
      [{ samples: 0 }, 'samples'],
      [{ sample: 2 }, 'sample'],
      [{ judge: 'nobody' }, 'nobody'],
      [{ budgetUsd: 1, variants: [{ model: 'other' }] }, 'needs prices'],
      [Buffer.from('{"samples":'), 'not JSON'],
      [Buffer.from('['.repeat(1000) + ']'.repeat(1000)), 'nested'],
    ]) {
      const { status, body } = await api.send('POST', '/suites/first/runs', request);
      expect([400, 404]).toContain(status);
      expect(body.detail).toContain(cause);
      expect(body.message.ja).toMatch(/[ぁ-ん]/);
    }
    expect((await api.get('/runs')).total).toBe(before);
  });
});
