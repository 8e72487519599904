import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { serve, startModelServer, startStack, until } from '@pxchat/testing';

const CALL_USD = 0.00039;
let stack, api, model;
const act = (run, action, body) => api.post(`/runs/${run.id}/${action}`, body);
const current = (run) => api.get(`/runs/${run.id}`);
const start = (suite, request) => api.post(`/suites/${suite}/runs`, request);

beforeAll(async () => {
  [stack, model] = await Promise.all([startStack(), startModelServer()]);
  api = stack.api;
  await api.useModels(model.url);
  await api.importCases(
    'forty',
    Array.from({ length: 40 }, (_, i) => `Question ${i}`),
  );
  await api.importCases('stalls', ['One [[stall]]', 'Two']);
});
beforeEach(() => {
  Object.assign(model.options, { latency: 0, limit: null, quota: null, errorRate: 0 });
  model.stats();
});
afterAll(() => Promise.all([stack?.close(), model?.close()]));

test('a paused run keeps what it has and resumes without asking again', async () => {
  model.options.latency = 200;
  const run = await start('forty', { concurrency: 2 });
  await until(() => model.served() > 4);
  expect(await act(run, 'pause')).toMatchObject({ status: 'paused', stopReason: { code: 'manual' } });
  await until(async () => (await current(run)).gate.conditions[0].variant);
  expect(model.served()).toBeLessThan(80);
  model.options.latency = 0;
  await act(run, 'resume');
  expect((await api.stopped(run.id)).counts.passed).toBe(40);
  expect(model.stats().calls).toEqual({ agent: 41, judge: 41 });
});

test('concurrency bounds agent and judge calls together', async () => {
  model.options.latency = 20;
  await api.run('forty', { concurrency: 3 });
  expect(model.stats().peakInFlight).toBe(3);
});

test('verdicts appear long before the last answer', async () => {
  await api.importCases(
    'steady',
    Array.from({ length: 400 }, (_, i) => `Question ${i}`),
  );
  Object.assign(model.options, { latency: 100, record: true });
  const before = model.requests().length;
  const run = await start('steady', { concurrency: 1 });
  await until(async () => (await current(run)).counts.passed > 0);
  await act(run, 'cancel');
  model.options.record = false;
  // A window holds 60 of these cases, and a batch 10.
  expect(
    model
      .requests()
      .slice(before)
      .filter((request) => request.model === 'agent').length,
  ).toBeLessThan(50);
});

test('an exhausted quota pauses the run with the reason, and it resumes later', async () => {
  model.options.quota = 20;
  const run = await api.run('forty');
  expect(run).toMatchObject({ status: 'paused', stopReason: { code: 'quota' }, counts: { errored: 0, unscored: 0 } });
  model.options.quota = null;
  await act(run, 'resume');
  expect((await api.stopped(run.id)).counts.passed).toBe(40);
});

// Before the rate limit below, which the worker remembers until calls get through again.
test('a small run does not wait for a large one', async () => {
  await api.importCases(
    'blocking',
    Array.from({ length: 3000 }, (_, i) => `Question ${i} [[stall]]`),
  );
  model.stats();
  const large = await start('blocking', { concurrency: 32 });
  await until(() => model.served() >= 32);
  expect((await api.run('forty')).counts.passed).toBe(40);
  expect(await act(large, 'archive')).toMatchObject({ status: 'cancelled', isArchived: true });
  expect((await api.get('/runs?suite=blocking')).total).toBe(0);
  await act(large, 'restore');
  expect((await api.get('/runs?suite=blocking')).total).toBe(1);
});

test('a rate limit slows the run, shows that it is waiting, and costs no result', async () => {
  Object.assign(model.options, { limit: 4, latency: 150 });
  const run = await start('forty', { concurrency: 32 });
  await until(async () => (await current(run)).waitingUntil);
  expect((await api.stopped(run.id)).counts.passed).toBe(40);
});

test('a capped run overshoots by no more than the calls in flight', async () => {
  const run = await api.run('forty', { budgetUsd: 20 * CALL_USD, concurrency: 4 });
  expect(run).toMatchObject({ status: 'paused', stopReason: { code: 'budget' } });
  const calls = (run.cost.agentUsd + run.cost.judgeUsd) / CALL_USD;
  expect(Math.round(calls)).toBe(model.served() - 2);
  expect(calls).toBeGreaterThan(19.5);
  expect(calls).toBeLessThan(24.5);
  expect((await api.send('POST', `/runs/${run.id}/resume`)).body.detail).toContain('higher cap');
  await act(run, 'resume', { budgetUsd: 1 });
  expect((await api.stopped(run.id)).counts.passed).toBe(40);
});

test('cancelling ends the call in flight and keeps what was judged', async () => {
  let open = 0;
  const hanging = await serve((_, body, response) => {
    if (!body.includes('[[stall]]'))
      return response.setHeader('content-type', 'application/json').end('{"text":"Fine, thanks. MARK-GOOD-1"}');
    open++;
    response.on('close', () => open--);
  });
  await api.post('/agents', { name: 'hangs', setup: { http: { url: hanging.url, answer: '$.text' } } });
  const run = await start('stalls', { variants: [{ agent: 'hangs' }] });
  await until(async () => open === 1 && (await current(run)).counts.passed === 1);
  expect(await act(run, 'cancel')).toMatchObject({
    status: 'cancelled',
    counts: { passed: 1, cancelled: 1 },
    gate: { verdict: 'inconclusive' },
  });
  await until(() => open === 0);
  await hanging.close();
});

test('retrying asks again only where it errored, judges again only where unscored, and goes on with a scenario', async () => {
  let isBroken = true;
  const asked = [];
  const flaky = await serve(async (_, body, response) => {
    const { model: id, messages } = JSON.parse(body);
    const last = JSON.stringify(messages.at(-1));
    asked.push(`${id} ${last.match(/case-\w+/g)?.at(-1)}`);
    if (isBroken && last.includes(`case-${id}`)) return response.writeHead(400).end('{}');
    const reply = await fetch(`${model.url}/chat/completions`, { method: 'POST', body });
    response.setHeader('content-type', reply.headers.get('content-type')).end(await reply.text());
  });
  for (const id of ['agent', 'judge'])
    await api.post('/models', { name: `flaky-${id}`, model: id, baseUrl: flaky.url });
  const scenario = ['case-first', 'case-agent', 'case-last'].map((prompt, i) => ({
    prompt,
    scenarioKey: 's',
    scenarioTurn: i + 1,
  }));
  await api.importCases('retry', [...scenario, 'case-judge', 'case-wrong [[bad]]']);
  const run = await api.run('retry', { variants: [{ model: 'flaky-agent' }], judge: 'flaky-judge' });
  expect(run.counts).toMatchObject({ passed: 1, failed: 1, errored: 2, unscored: 1 });

  [isBroken, asked.length] = [false, 0];
  await act(run, 'retry');
  expect((await api.stopped(run.id)).counts).toMatchObject({ passed: 4, failed: 1, errored: 0, unscored: 0 });
  expect(asked.sort()).toEqual([
    'agent case-agent',
    'agent case-last',
    'judge case-agent',
    'judge case-judge',
    'judge case-last',
  ]);
  await flaky.close();
});

test('re-judging makes a linked run with no agent call', async () => {
  const first = await api.run('forty');
  await api.post('/criteria', { name: 'short', criteria: { formatGate: { enabled: true, maxChars: 10 } } });
  model.stats();
  const second = await api.stopped((await act(first, 'rejudge', { criteria: 'short' })).id);
  expect(second).toMatchObject({ rejudgeOf: first.id, counts: { failed: 40 }, cost: { agentUsd: 0 } });
  expect(model.stats().calls.agent).toBeUndefined();
  expect(await current(first)).toEqual(first);
  const [comparison] = await api.post('/comparisons', { base: first.id, candidate: second.id });
  expect(comparison).toMatchObject({ comparable: false, verdict: 'inconclusive' });
});

test('an admin can pause all evals', async () => {
  await api.ok('PATCH', '/settings', { evalsPaused: true });
  expect((await api.send('POST', '/suites/forty/runs')).status).toBe(503);
  await api.ok('PATCH', '/settings', { evalsPaused: false });
});
