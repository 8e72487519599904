import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { openStore } from '@pxchat/store';
import { Rest, startModelServer, startStack, until } from '@pxchat/testing';
import { NOBODY, Omni, RUNS, SETS } from './omni-client';
import { WIRE } from './omni-wire';

let stack, server, api, omni, modelId;

beforeAll(async () => {
  [stack, server] = await Promise.all([startStack(), startModelServer({ record: true })]);
  api = stack.api;
  await api.useModels(server.url);
  await api.post('/models', { name: 'strong', model: 'strong', baseUrl: server.url });
  omni = new Omni(api);
  modelId = await omni.createModel('support');
});
afterAll(() => Promise.all([stack?.close(), server?.close()]));

async function person(name, role) {
  const { id } = await api.post('/people', { name, role });
  return new Omni(new Rest(api.url, (await api.post('/keys', { name, role, personId: id })).token));
}

async function withSettings(settings, work) {
  const before = await api.get('/settings');
  await api.ok('PATCH', '/settings', settings);
  try {
    await work();
  } finally {
    await api.ok('PATCH', '/settings', before);
  }
}

test('the whole path, from a new set to a merged branch, keeps to Omni’s description', async () => {
  const id = await omni.createModel('walk');
  const expectation = 'SECRET-EXPECTATION';
  const hard = Array.from({ length: 7 }, (_, i) => ({ prompt_text: `Hard question ${i} [[bad agent]]`, expectation }));
  const set = await omni.createSet(id, ['An easy question', ...hard]);

  const created = await omni.ok('POST', RUNS, { prompt_set_id: set.id, description: 'before', unknown_key: 1 });
  expect(created).toMatchObject({ job_count: 8, run: { run_number: 1, branch_id: null, description: 'before' } });
  expect(created.run.results).toHaveLength(8);
  const main = await omni.poll(created.run.id);
  expect(main).toMatchObject({ status: 'COMPLETE', model_id: id, completed_at: expect.any(String) });
  expect(main.results.map(({ score }) => score)).toEqual([1, 0, 0, 0, 0, 0, 0, 0]);
  expect(main.results.map((result) => result.eval_prompt_id)).toEqual(set.prompts.map((prompt) => prompt.id));
  const failure = main.results[1];
  expect(failure).toMatchObject({ expectation, error_reason: null, agentic_job: { state: 'COMPLETE' } });
  expect(failure.timing_ms).toBe(failure.ai_timing_ms + failure.tool_timing_ms);
  expect(failure.cost).toBeCloseTo(0.00039, 8);

  const talk = await omni.ok('GET', `/ai/conversations/${failure.agentic_job.conversation_id}`);
  const { grade } = await api.get(`/results/${failure.id}`);
  expect(talk.messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'user', 'assistant']);
  expect(talk.messages[0]).toMatchObject({ text: hard[0].prompt_text, jobId: null, omniChatUrl: null });
  for (const part of ['**Verdict:** fail', `**Confidence:** ${grade.confidence}`, grade.rationale]) {
    expect(talk.messages[3].text).toContain(part);
  }
  expect((await omni.ok('GET', '/ai/conversations')).records).toEqual([]);

  const branchId = await omni.createModel('fix/hard ones', id);
  const yaml = 'model: strong\nai_context: Think twice about hard questions.\n';
  await omni.ok('POST', `/models/${id}/yaml`, { branchId, fileName: 'model', yaml });
  expect(await omni.ok('GET', `/models/${id}/validate?branchId=${branchId}`)).toMatchObject({ valid: true });
  const branch = await omni.run(set.id, { branch_id: branchId, repeat_count: 2 });
  expect(branch).toMatchObject({ run_number: 2, model_id: id, branch_id: branchId, branch_name: 'fix/hard ones' });
  expect(branch.results.map((result) => [result.repeat_index, result.score])).toEqual(
    set.prompts.flatMap(() => [0, 1].map((repeat) => [repeat, 1])),
  );

  const asked = Object.groupBy(server.requests(), ({ model }) => model);
  expect(JSON.stringify([asked.agent, asked.strong])).not.toContain(expectation);
  expect(JSON.stringify(asked.judge)).toContain(expectation);
  expect(JSON.stringify(asked.strong)).toContain('Think twice');
  expect(JSON.stringify(asked.agent)).not.toContain('Think twice');

  const [comparison] = await api.post('/comparisons', { base: main.id, candidate: branch.id });
  expect(comparison).toMatchObject({ verdict: 'better', pairs: 8 });
  const branchPath = `/models/${id}/branch/${encodeURIComponent('fix/hard ones')}`;
  expect(await omni.ok('POST', `${branchPath}/merge`)).toMatchObject({ success: true });
  expect((await omni.ok('GET', `/models/${id}/yaml`)).files.model).toContain('Think twice');
  await omni.ok('DELETE', branchPath);

  await omni.ok('PATCH', `${SETS}/${set.id}`, { prompts: [{ prompt_text: 'Quick' }, { prompt_text: '[[stall]]' }] });
  const slow = await omni.start(set.id);
  await omni.poll(slow.id, ({ results }) => results[0].score === 1);
  expect((await omni.ok('GET', `${RUNS}?prompt_set_id=${set.id}`)).runs[0].stats).toEqual({ terminal: 1, total: 2 });
  const stopped = await omni.ok('POST', `${RUNS}/${slow.id}/cancel`);
  expect(stopped).toMatchObject({ cancelled: 1, total: 2, run: { status: 'CANCELLED', is_archived: true } });
  expect(stopped.run.results[1]).toMatchObject({ score: null, agentic_job: { state: 'CANCELLED' } });

  await omni.ok('DELETE', `${RUNS}/${main.id}`);
  const listed = async (query) =>
    (await omni.ok('GET', `${RUNS}?prompt_set_id=${set.id}${query}`)).runs.map((run) => [run.run_number, run.status]);
  expect(await listed('&archived=true')).toEqual([
    [3, 'CANCELLED'],
    [1, 'COMPLETE'],
  ]);
  await omni.ok('POST', `${RUNS}/${slow.id}/unarchive`);
  expect((await listed('')).map(([number]) => number)).toEqual([3, 2]);
  expect((await omni.ok('GET', `${RUNS}/${main.id}`)).run.results).toEqual(main.results);

  await omni.start(set.id, { repeat_count: 3 }).then((run) => omni.poll(run.id, (now) => now.results[2].score === 1));
  await until(async () => (await omni.ok('GET', `${RUNS}?prompt_set_id=${set.id}`)).runs[0].stats.terminal === 3);
  expect(await omni.ok('DELETE', `${SETS}/${set.id}`)).toEqual({ cancelled_job_count: 3, is_archived: true });
  expect(await omni.ok('DELETE', `${SETS}/${set.id}`)).toEqual({ cancelled_job_count: 0, is_archived: true });
  expect((await omni.ok('GET', `${SETS}?model_ids=${id}`)).prompt_sets).toEqual([]);
  expect((await omni.ok('GET', `${SETS}?model_ids=${modelId},${id}&archived=true`)).prompt_sets).toMatchObject([
    { id: set.id, prompt_count: 2, latest_run_at: expect.any(String) },
  ]);
  expect(await omni.status('POST', RUNS, { prompt_set_id: set.id })).toBe(422);
  await omni.ok('POST', `${SETS}/${set.id}/unarchive`);
  expect((await omni.ok('GET', `${SETS}/${set.id}`)).prompt_set.is_archived).toBe(false);

  const topic = 'table: orders.csv\nfields: { amount: { type: number } }\n';
  const scratch = await omni.createModel('scratch', id);
  await omni.ok('POST', `/models/${scratch}/yaml`, { fileName: 'orders.topic', yaml: topic });
  await omni.ok('DELETE', `/models/${id}/yaml?branchId=${scratch}&fileName=orders.topic`);
  await omni.ok('GET', '/whoami');
  expect([...omni.seen].sort()).toEqual(Object.keys(WIRE).sort());
});

describe('prompt sets', () => {
  test('an update edits in place, appends in order, deletes the rest and keeps an unstated expectation', async () => {
    const texts = ['a', 'b', 'c', 'a'].map((prompt_text) => ({ prompt_text, expectation: 'kept' }));
    const set = await omni.createSet(modelId, texts);
    const [a, b, , twin] = set.prompts;
    const prompts = [
      { prompt_text: 'new' },
      { id: twin.id, prompt_text: 'a' },
      { id: b.id, prompt_text: 'b', expectation: null },
      { id: a.id, prompt_text: 'A\u0000' },
      { prompt_text: 'new' },
    ];
    const { prompt_set: after } = await omni.ok('PATCH', `${SETS}/${set.id}`, { name: '名前', prompts });
    expect(after.prompts.map((one) => [one.prompt_text, one.expectation])).toEqual([
      ['A\u0000', 'kept'],
      ['b', null],
      ['a', 'kept'],
      ['new', null],
      ['new', null],
    ]);
    expect(after.prompts[2]).toEqual(twin);
    expect((await omni.ok('PATCH', `${SETS}/${set.id}`, { description: 'x' })).prompt_set).toMatchObject({
      name: '名前',
      prompts: after.prompts,
    });
  });

  test('a refused request gets Omni’s code and changes nothing', async () => {
    const set = await omni.createSet(modelId, ['one'], 'taken');
    const [empty, other] = [await omni.createSet(modelId, []), await omni.createModel('other')];
    const foreign = await omni.createModel('theirs', other);
    const fresh = { model_id: modelId, slug: 'fresh', name: 'n' };
    const three = ['a', 'b', 'c'].map((prompt_text) => ({ prompt_text }));
    const start = (run_config) => ['POST', RUNS, { prompt_set_id: set.id, run_config }];
    const refusals = [
      [400, 'POST', SETS, { ...fresh, slug: 'Upper' }],
      [400, 'POST', SETS, { ...fresh, prompts: [{ prompt_text: 'x'.repeat(8001) }] }],
      [403, 'POST', SETS, { ...fresh, model_id: NOBODY }],
      [403, 'POST', SETS, { ...fresh, model_id: foreign }],
      [422, 'POST', SETS, { ...fresh, slug: 'taken' }],
      [422, 'POST', SETS, { ...fresh, prompts: three }],
      [400, 'GET', `${SETS}/taken`],
      [404, 'GET', `${SETS}/${NOBODY}`],
      [400, 'GET', `${SETS}?model_ids=x`],
      [404, 'GET', `${SETS}?model_ids=${modelId}&model_ids=${NOBODY}`],
      [422, 'PATCH', `${SETS}/${set.id}`, { name: 'changed', prompts: three }],
      [422, 'PATCH', `${SETS}/${set.id}`, { name: 'changed', prompts: [{ id: NOBODY, prompt_text: 'x' }] }],
      [400, 'GET', RUNS],
      [404, 'GET', `${RUNS}?prompt_set_id=${NOBODY}`],
      [404, 'GET', `${RUNS}/not-an-id`],
      [404, 'POST', RUNS, { prompt_set_id: NOBODY }],
      [422, 'POST', RUNS, { prompt_set_id: empty.id }],
      [400, ...start(null)],
      [400, ...start({ branch_id: null })],
      [400, ...start({ repeat_count: 11 })],
      [404, ...start({ branch_id: NOBODY })],
      [422, ...start({ branch_id: foreign })],
      [422, ...start({ repeat_count: 5 })],
      [404, 'GET', '/ai/conversations/not-an-id'],
      [404, 'GET', `/whoami?modelId=${modelId},${NOBODY}`],
    ];
    const suites = await api.get('/suites');
    await withSettings({ promptsPerSet: 2, jobsPerRun: 4 }, async () => {
      for (const [code, ...request] of refusals)
        expect([await omni.status(...request), ...request]).toEqual([code, ...request]);
    });
    await withSettings({ evalsPaused: true }, async () => expect(await omni.status(...start({}))).toBe(503));
    expect(await api.get('/suites')).toEqual(suites);
    expect((await omni.ok('GET', `${SETS}/${set.id}`)).prompt_set).toEqual(set);
    expect(await omni.createSet(other, [], 'taken')).toMatchObject({ slug: 'taken', suite: 'taken-2' });
  });

  test('a set is a suite: imports add prompts, and a native run takes its agent and the accuracy judge', async () => {
    const set = await omni.createSet(modelId, ['Typed in'], 'shared-view');
    const file = Buffer.from('question,answer,workflowStatus\nTyped in,now known,\nImported,,\nNot yet,,draft\n');
    await api.post('/suites/shared-view/imports?fileName=q.csv', file);
    const { prompts } = (await omni.ok('GET', `${SETS}/${set.id}`)).prompt_set;
    expect(prompts).toMatchObject([{ id: set.prompts[0].id, expectation: 'now known' }, { prompt_text: 'Imported' }]);
    const native = await api.run('shared-view');
    expect(native).toMatchObject({ grading: 'accuracy', variants: [{ label: 'support' }] });
    expect((await omni.ok('GET', `${RUNS}/${native.id}`)).run.results).toHaveLength(2);
    await omni.ok('PATCH', `${SETS}/${set.id}`, { prompts: [] });
    expect((await api.get('/suites/shared-view/cases')).items).toMatchObject([{ prompt: 'Not yet' }]);
  });
});

describe('runs', () => {
  test('ten requests at once start exactly as many runs as the cap allows, and a paused run says why', async () => {
    const set = await omni.createSet(modelId, ['[[stall]]']);
    const request = () => omni.send('POST', RUNS, { prompt_set_id: set.id });
    const answers = await Promise.all(Array.from({ length: 10 }, request));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 201, ...Array(8).fill(429)]);
    expect((await omni.ok('GET', `${RUNS}?prompt_set_id=${set.id}`)).runs).toHaveLength(2);

    const { id } = answers.find(({ status }) => status === 201).body.run;
    await api.post(`/runs/${id}/pause`);
    const { run } = await omni.ok('GET', `${RUNS}/${id}`);
    expect(run).toMatchObject({ status: 'RUNNING', paused_reason: 'Paused by hand.' });
    expect((await request()).status).toBe(201);
    expect((await omni.ok('DELETE', `${SETS}/${set.id}`)).cancelled_job_count).toBe(3);
  });

  test('an error and a missing verdict have no score, and a retry or a late cancel leaves the status', async () => {
    const set = await omni.createSet(modelId, ['[[http 400]]', 'Fine [[judge garbage]]']);
    const run = await omni.run(set.id);
    expect(run.results).toMatchObject([
      { score: null, error_reason: expect.stringContaining('400'), agentic_job: { state: 'FAILED' } },
      { score: null, error_reason: expect.stringMatching(/^Not scored: ./), agentic_job: { state: 'COMPLETE' } },
    ]);
    expect(await omni.ok('POST', `${RUNS}/${run.id}/cancel`)).toMatchObject({
      cancelled: 0,
      run: { status: 'COMPLETE' },
    });
    await omni.ok('POST', `${RUNS}/${run.id}/unarchive`);
    stack.signal('worker', 'SIGSTOP');
    await api.post(`/runs/${run.id}/retry`);
    const during = await omni.ok('GET', `${RUNS}/${run.id}`);
    stack.signal('worker', 'SIGCONT');
    expect(during.run).toMatchObject({ status: 'COMPLETE', completed_at: run.completed_at });
    await api.stopped(run.id);
  });

  test('a personal key reads only its own conversations, and a viewer none', async () => {
    const [ann, bob, eve] = [
      await person('Ann', 'querier'),
      await person('Bob', 'admin'),
      await person('Eve', 'viewer'),
    ];
    const set = await ann.createSet(modelId, ['Mine']);
    const path = `/ai/conversations/${(await ann.run(set.id)).results[0].agentic_job.conversation_id}`;
    expect(await Promise.all([ann, omni, bob, eve].map((who) => who.status('GET', path)))).toEqual([
      200, 200, 404, 403,
    ]);
    expect(await eve.status('GET', SETS)).toBe(403);
    expect(await eve.api.get(`/prompt-sets/${set.id}`)).toMatchObject({ prompt_count: 1 });
    expect(await ann.ok('GET', `/whoami?modelId=${modelId}`)).toMatchObject({
      keyScope: 'user',
      orgRole: 'MEMBER',
      rolesByModel: { [modelId]: { roleName: 'QUERIER' } },
    });
    const branchId = await ann.createModel('anns', modelId);
    const write = { fileName: 'model', yaml: 'systemPrompt: Be brief.' };
    expect(await ann.status('POST', `/models/${modelId}/yaml`, write)).toBe(403);
    expect(await ann.status('POST', `/models/${modelId}/yaml`, { ...write, branchId })).toBe(200);
    expect(await ann.status('POST', `/models/${modelId}/branch/anns/merge`)).toBe(403);
  });
});

describe('models', () => {
  test('the list filters, sorts and pages, and shows deleted branches only when asked', async () => {
    const id = await omni.createModel('family');
    for (const name of ['b', 'c', 'a']) await omni.createModel(name, id);
    await omni.ok('DELETE', `/models/${id}/branch/b`);
    const query = `/models?baseModelId=${id}&sortField=name&sortDirection=desc&includeDeleted=1&pageSize=2`;
    const first = await omni.ok('GET', query);
    const second = await omni.ok('GET', `${query}&cursor=${first.pageInfo.nextCursor}`);
    expect([...first.records, ...second.records].map(({ name }) => name)).toEqual(['c', 'b', 'a']);
    expect(second.pageInfo).toEqual({ hasNextPage: false, nextCursor: null, pageSize: 2, totalRecords: 3 });
    const { records } = await omni.ok('GET', '/models?name=family&modelKind=SHARED&include=activeBranches');
    expect(records).toMatchObject([{ id, branches: [{ name: 'c' }, { name: 'a' }] }]);
    const branch = { connectionId: records[0].connectionId, modelKind: 'BRANCH', baseModelId: id };
    expect((await omni.ok('POST', '/models', branch)).model.name).toMatch(/^branch-/);
    expect(await omni.status('POST', '/models', { ...branch, modelName: 'a' })).toBe(400);
    expect(await omni.status('POST', '/models', { ...branch, modelKind: undefined })).toBe(400);
    expect(await omni.status('POST', '/models', { ...branch, baseModelId: NOBODY })).toBe(404);
    expect(await omni.status('POST', '/models', { ...branch, connectionId: NOBODY })).toBe(404);
  });

  test('files written at once all land, read back as written, and a stale checksum is a conflict', async () => {
    const id = await omni.createModel('files');
    const branchId = await omni.createModel('edit', id);
    const write = (fileName, yaml, more) =>
      omni.status('POST', `/models/${id}/yaml`, { branchId, fileName, yaml, ...more });
    const read = () => omni.ok('GET', `/models/${id}/yaml?branchId=${branchId}&includeChecksums=true`);
    const topics = ['a', 'b', '売上'].map((name) => `${name}.topic`);
    const topic = 'table: missing.csv\nfields: { amount: {} }\nai_context: Amounts are in yen.';
    expect(await Promise.all(topics.map((name) => write(name, topic)))).toEqual([200, 200, 200]);
    const before = await read();
    expect(Object.keys(before.files).sort()).toEqual([...topics, 'model'].sort());
    for (const [name, yaml] of Object.entries(before.files)) expect(await write(name, yaml)).toBe(200);
    expect(await read()).toEqual(before);

    const previousChecksum = before.checksums.model;
    expect(await write('model', 'systemPrompt: One\ntools: [query]', { previousChecksum })).toBe(200);
    expect(await write('model', 'systemPrompt: Two', { previousChecksum })).toBe(409);
    expect(await write('model', 'a: [')).toBe(400);
    expect(await write('model', 'tools: [nothing]')).toBe(400);
    expect(await write('orders.view', topic)).toBe(400);
    expect(await write('model', 'tools: []', { other: 1 })).toBe(400);
    expect(await omni.ok('GET', `/models/${id}/validate?branchId=${branchId}&limit=1`)).toMatchObject({
      valid: false,
      issues: [{ severity: 'error', is_warning: false, yaml_path: expect.stringMatching(/\.topic/) }],
    });

    await omni.ok('POST', `/models/${id}/yaml`, { fileName: 'model', yaml: 'systemPrompt: Three' });
    const clash = await omni.send('POST', `/models/${id}/branch/edit/merge`, { delete_branch: true });
    expect(clash).toMatchObject({ status: 400, body: { detail: expect.stringContaining('systemPrompt') } });
  });
});

test('retention erases old answers everywhere, and keeps prompts, verdicts and newer runs', async () => {
  const set = await omni.createSet(modelId, ['Old question [[think]]']);
  const [old, recent] = [await omni.run(set.id), await omni.run(set.id)];
  const { answer } = (await api.get(`/results/${old.results[0].id}`)).turn;
  const copy = await api.stopped((await api.post(`/runs/${old.id}/rejudge`, {})).id);
  const store = await openStore({ sqlitePath: join(stack.home, 'evals.db'), postgresUrl: stack.env.EVAL_DATABASE_URL });
  await store.runs.update(old.id, { finishedAt: new Date(Date.now() - 31 * 86_400_000).toISOString() });
  await store.close();
  await api.ok('PATCH', '/settings', { retentionDays: 30 });
  await stack.kill('api');
  await stack.start('api');

  const holdsAnswer = async ({ id }) => {
    const [row] = await api.results(id);
    const views = [row, await api.get(`/results/${row.id}`), await omni.ok('GET', `/ai/conversations/${row.id}`)];
    return JSON.stringify(views).includes(answer);
  };
  await until(async () => !(await holdsAnswer(old)) && !(await holdsAnswer(copy)));
  expect(await holdsAnswer(recent)).toBe(true);
  const { messages } = await omni.ok('GET', `/ai/conversations/${old.results[0].id}`);
  expect(messages[0].text).toBe('Old question [[think]]');
  expect(messages.at(-1).text).toContain('**Verdict:** pass');
  expect((await omni.ok('GET', `${RUNS}/${old.id}`)).run.results).toEqual(old.results);
  expect((await api.send('POST', `/runs/${old.id}/rejudge`, {})).status).toBe(409);
});
