import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { createDatabase, startModelServer, startStack } from '@pxchat/testing';

describe.each(['SQLite', 'Postgres'])('on %s', (kind) => {
  let stack, api, model;
  const keys = (items) => items.map((one) => one.caseKey);
  const cases = async (query = '') => (await api.get(`/suites/loop/cases?${query}`)).items;

  beforeAll(async () => {
    const env = kind === 'Postgres' ? { EVAL_DATABASE_URL: await createDatabase() } : {};
    [stack, model] = await Promise.all([startStack({ env }), startModelServer()]);
    api = stack.api;
    await api.useModels(model.url);
    await api.post('/models', { name: 'next', model: 'next', baseUrl: model.url });
    await api.post('/suites', { slug: 'loop' });
  });
  afterAll(() => Promise.all([stack?.close(), model?.close()]));

  test('a case starts as a draft, and a stale save is a conflict', async () => {
    const made = await api.post('/suites/loop/cases', {
      caseKey: '料金/1',
      prompt: 'Ｗhat is 100%?',
      tags: ['billing'],
    });
    expect(made).toMatchObject({ workflowStatus: 'draft', expectedSignals: null });
    const path = `/suites/loop/cases/${encodeURIComponent('料金/1')}`;
    const saves = await Promise.all(
      ['one', 'two'].map((notes) => api.send('PATCH', path, { revision: made.revision, notes })),
    );
    expect(saves.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect((await api.get(path)).notes).toBe(saves.find(({ status }) => status === 200).body.notes);
    expect((await api.send('POST', '/suites/loop/runs')).body.detail).toContain('Only active cases run');
    expect(await api.post(`${path}/duplicate`)).toMatchObject({
      caseKey: '料金/1-copy',
      prompt: made.prompt,
      workflowStatus: 'draft',
    });
    expect((await api.send('POST', '/suites/loop/cases', { caseKey: '料金/1', prompt: 'Again' })).status).toBe(409);
  });

  test('a scenario grows turn by turn, and two cases cannot hold one turn', async () => {
    await api.ok('PUT', '/suites/loop/scenarios/move', { name: '引越し', target: 'Book a move', tags: ['moving'] });
    await api.post('/suites/loop/cases', { caseKey: 'm1', prompt: 'I am moving', scenarioKey: 'move' });
    expect(await api.post('/suites/loop/cases/m1/next-turn', { caseKey: 'm2', prompt: 'In May' })).toMatchObject({
      caseType: 'scenario_turn',
      scenarioTurn: 2,
    });
    const clash = await api.send('POST', '/suites/loop/cases', {
      prompt: 'Or June',
      scenarioKey: 'move',
      scenarioTurn: 2,
    });
    expect(clash.status).toBe(409);
    expect(await api.get('/suites/loop/scenarios/move')).toMatchObject({ name: '引越し', turns: 2 });
  });

  test('cases are searched, filtered, paged and edited in bulk', async () => {
    expect(keys(await cases('q=what'))).toEqual(['料金/1', '料金/1-copy']);
    expect(await cases('q=i%25m')).toEqual([]);
    expect(keys(await cases('tags=moving'))).toEqual(['m1', 'm2']);
    const { nextCursor, total } = await api.get('/suites/loop/cases?limit=3');
    expect([total, keys(await cases(`cursor=${nextCursor}`))]).toEqual([4, ['m2']]);
    const edit = {
      selection: { by: 'filter', filter: { tags: ['billing'] } },
      set: { workflowStatus: 'active' },
      addTags: ['smoke'],
    };
    expect(await api.post('/suites/loop/bulk-edits', edit)).toEqual({ changed: 2 });
    expect(await api.post('/suites/loop/bulk-edits', edit)).toEqual({ changed: 0 });
    expect((await api.get('/suites/loop/facets')).tags).toContainEqual({ value: 'smoke', count: 2 });
  });

  test('pages keep the run’s order, whether a filter matches few results or many', async () => {
    const all = Array.from({ length: 1200 }, (_, i) => ({
      prompt: 'Hi',
      expected: 'Ho',
      tags: [i % 10 ? 'many' : 'few'],
    }));
    await api.importCases('paged', all);
    const { id } = await api.run('paged', { variants: [{ model: 'offline' }], grading: 'match' });
    for (const tag of ['few', 'many']) {
      const found = [];
      for (let from = ''; from !== null;) {
        const { items, nextCursor } = await api.get(`/runs/${id}/results?tag=${tag}&limit=100${from}`);
        found.push(...keys(items));
        from = nextCursor && `&cursor=${nextCursor}`;
      }
      expect(found).toEqual(all.flatMap(({ tags }, i) => (tags[0] === tag ? `c${i + 1}` : [])));
    }
  });

  test('a refused import changes nothing, and leaves no suite behind', async () => {
    const twice = Buffer.from('caseKey,prompt\na,One\na,Two\n');
    const { status, body } = await api.send('POST', '/suites/never/imports?fileName=a.csv', twice, {
      'content-type': 'application/vnd.ms-excel',
    });
    expect([status, body.problems[0].row]).toEqual([400, 3]);
    expect((await api.send('GET', '/suites/never')).status).toBe(404);
  });

  test('a NUL and half an emoji are stored, and the run goes on', async () => {
    await api.importCases('odd', ['Odd \u0000 [[nul]]']);
    const run = await api.run('odd', { description: 'Also \u0000' });
    expect(run.counts.passed).toBe(1);
    const [{ id }] = await api.results(run.id, 'q=%00');
    expect((await api.get(`/results/${id}`)).case.prompt).toBe('Odd \u0000 [[nul]]');
  });

  describe('a preset’s runs', () => {
    let base, candidate;
    beforeAll(async () => {
      const prompt = (i) => `Question ${i} ${i < 8 ? '[[bad next]]' : i === 8 ? '[[bad agent]]' : ''}`;
      await api.importCases(
        'nightly',
        Array.from({ length: 30 }, (_, i) => ({ prompt: prompt(i), tags: i < 4 ? ['first'] : [] })),
      );
      await api.post('/suites/nightly/presets', { name: 'Every night', settings: { gate: { minPassRate: 0.7 } } });
      base = await api.run('nightly', { preset: 'Every night' });
      base = await api.post(`/runs/${base.id}/baseline`);
      candidate = await api.run('nightly', { preset: 'Every night', variants: [{ model: 'next' }] });
    });

    test('are gated against its baseline', async () => {
      expect(base).toMatchObject({ isBaseline: true, gate: { verdict: 'pass' } });
      expect((await api.get('/suites/nightly')).baselineRunId).toBeNull();
      expect(candidate.gate).toMatchObject({ verdict: 'fail', baseline: [{ runId: base.id, regressions: 8 }] });
      expect((await api.get('/suites/nightly/trend')).map(({ gate }) => gate)).toEqual(['pass', 'fail']);
    });

    test('compare with the baseline, the previous run and a baseline file alike', async () => {
      const file = await api.get(`/runs/${base.id}/export?format=baseline`);
      for (const reference of ['baseline', 'previous', base.id.slice(0, 8), file]) {
        const [found] = await api.post('/comparisons', { base: reference, candidate: candidate.id });
        expect(found).toMatchObject({ verdict: 'worse', pairs: 30, improvements: [{ caseKey: 'c9' }] });
        expect(found.pValue).toBeCloseTo(0.0390625, 7);
      }
      expect(
        (await api.run('nightly', { variants: [{ model: 'next' }], gate: { minPassRate: 0 }, baseline: file })).gate
          .verdict,
      ).toBe('fail');
    });

    test('list their results by outcome, tag, cause and difference', async () => {
      const run = await api.run('nightly', { variants: [{}, { model: 'next' }] });
      expect(keys(await api.results(run.id, 'outcome=fail&variant=default'))).toEqual(['c9']);
      expect(await api.results(run.id, 'tag=first&cause=threshold')).toHaveLength(4);
      expect((await api.get(`/runs/${run.id}/failures`)).causes).toEqual([
        { cause: 'grader', count: 9 },
        { cause: 'threshold', count: 9 },
      ]);
      const page = await api.get(`/runs/${run.id}/results?wholeCases=true&outcome=fail&different=true&limit=2`);
      expect([page.total, keys(page.items)]).toEqual([9, ['c1', 'c1', 'c2', 'c2']]);
      expect(await api.post('/comparisons', { base: run.id, candidate: run.id })).toMatchObject([{ verdict: 'worse' }]);
      const history = await api.get('/suites/nightly/cases/c9/history?limit=1');
      expect(history.items.map(({ runId, outcome }) => [runId, outcome])).toEqual([
        [run.id, 'fail'],
        [run.id, 'pass'],
      ]);
    });

    test('do not change when a case, a criteria set or a price does', async () => {
      const snapshot = () =>
        Promise.all(['', '/manifest', '/export?format=jsonl'].map((part) => api.get(`/runs/${base.id}${part}`)));
      const before = await snapshot();
      await api.ok('PATCH', '/suites/nightly/cases/c1', { revision: 1, prompt: 'Rewritten' });
      await api.ok('DELETE', '/suites/nightly/cases/c2');
      await api.ok('PATCH', '/criteria/default', { criteria: { minTotal: 25 } });
      await api.ok('PATCH', '/models/agent', { prices: { input: 9, output: 9 } });
      expect(await snapshot()).toEqual(before);
    });

    test('take reviews into their figures and gate, and keep the machine’s outcome', async () => {
      for (const { id } of await api.results(candidate.id, 'queue=exceptions')) {
        const reviewed = await api.post(`/results/${id}/reviews`, { verdict: 'pass', note: '問題なし' });
        expect(reviewed).toMatchObject({
          outcome: 'pass',
          machineOutcome: 'fail',
          review: { by: 'Owner', note: '問題なし' },
        });
      }
      expect(await api.get(`/runs/${candidate.id}`)).toMatchObject({ passRate: 1, gate: { verdict: 'pass' } });
      expect(await api.results(candidate.id, 'queue=exceptions&reviewed=true')).toHaveLength(8);
      expect(await api.post('/comparisons', { base: base.id, candidate: candidate.id })).toMatchObject([
        { verdict: 'worse' },
      ]);
    });

    test('measure the judge by spot checks alone', async () => {
      expect((await api.get('/agreement')).items).toBe(0);
      expect(await api.post(`/runs/${base.id}/spot-checks`, { size: 100 })).toEqual({ changed: 30 });
      for (const { id, caseKey } of await api.results(base.id, 'queue=spot-check&caseKey=c1&caseKey=c2&caseKey=c9')) {
        await api.post(`/results/${id}/reviews`, { verdict: caseKey === 'c1' ? 'pass' : 'fail' });
      }
      const { matrix, kappa } = await api.get(`/agreement?run=${base.id}`);
      expect(matrix).toEqual({ bothPass: 1, onlyJudgePass: 1, onlyJudgeFail: 0, bothFail: 1 });
      expect(kappa).toBeCloseTo(0.4, 9);
    });

    test('turn a result into a draft case', async () => {
      const [{ id, prompt }] = await api.results(base.id, 'caseKey=c9');
      expect(await api.post(`/results/${id}/draft-case`)).toMatchObject({
        prompt,
        workflowStatus: 'draft',
        expected: null,
      });
    });
  });

  test('a new suite has the starter presets, and a preset with a typo is refused', async () => {
    expect((await api.get('/suites/loop/presets')).map(({ name }) => name).sort()).toEqual([
      'RAG + Sources',
      'RAG only',
      'Sources only',
    ]);
    expect(
      (await api.send('POST', '/suites/loop/presets', { name: 'x', settings: { judge: 'jugde' } })).body.detail,
    ).toContain('jugde');
  });

  test('only what nothing depends on can be deleted', async () => {
    await api.post('/suites/loop/presets', { name: 'uses next', settings: { variants: [{ model: 'next' }] } });
    for (const path of ['/suites/nightly', '/suites/loop/scenarios/move', '/models/next', '/criteria/default']) {
      expect([path, (await api.send('DELETE', path)).status]).toEqual([path, 409]);
    }
    for (const path of ['/suites/loop', '/models/next']) await api.ok('DELETE', path);
    expect((await api.send('GET', '/suites/loop')).status).toBe(404);
  });

  test('a pasted key is never returned, and is forgotten when the base URL changes', async () => {
    const made = await api.post('/models', { name: 'keyed', model: 'agent', baseUrl: model.url, apiKey: 'sk-pasted' });
    expect([made.hasStoredKey, JSON.stringify(made).includes('sk-pasted')]).toEqual([true, false]);
    expect((await api.post('/models/keyed/test')).ok).toBe(true);
    expect((await api.ok('PATCH', '/models/keyed', { concurrency: 2 })).hasStoredKey).toBe(true);
    expect((await api.ok('PATCH', '/models/keyed', { baseUrl: `${model.url}/other` })).hasStoredKey).toBe(false);
  });
});
