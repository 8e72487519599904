import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { startStack, Terminal } from '@pxchat/testing';
import { strToU8, zipSync } from 'fflate';

const SUITE = '/suites/komorebi-demo';

let stack, api, terminal, first;

function keysOf(changes) {
  return changes.map(({ caseKey }) => caseKey).sort();
}

async function defaults() {
  return {
    agent: (await api.get('/agents')).find(({ isDefault }) => isDefault),
    models: await api.get('/models'),
    criteria: await api.get('/criteria'),
    writes: (await api.get('/data-sources')).writes,
  };
}

beforeAll(async () => {
  stack = await startStack();
  api = stack.api;
  terminal = new Terminal({ server: api });
});
afterAll(() => Promise.all([terminal?.close(), stack?.close()]));

test('the demo needs no key, changes no default, and shows improvements and a regression', async () => {
  const before = await defaults();
  first = await terminal.json('demo');

  expect(await defaults()).toEqual(before);
  for (const run of first.runs) {
    expect(run).toMatchObject({ status: 'completed', grading: 'match', usesOfflineModel: true });
    expect(run.counts).toMatchObject({ planned: 42, errored: 0, unscored: 0 });
  }
  expect(first.comparison).toMatchObject({ verdict: 'better', pairs: 42 });
  expect(keysOf(first.comparison.regressions)).toEqual(['debit-day-en']);
  expect(keysOf(first.comparison.improvements)).toEqual(
    expect.arrayContaining(['area-revenue-ja', 'moving-en-1', 'outage-ja', 'top-products-en']),
  );
  expect((await api.get(SUITE)).baselineRunId).toBe(first.runs[0].id);
});

test('its answers come from the tools', async () => {
  const used = new Set();
  for (const run of first.runs) {
    for (const { id } of await api.results(run.id, 'outcome=pass')) {
      const { turn } = await api.get(`/results/${id}`);
      expect(turn.citations.some(({ text }) => text.includes(turn.answer.split('\n').at(-1)))).toBe(true);
      for (const step of turn.trace) if (step.type === 'tool' && !step.isError) used.add(step.name);
    }
  }
  expect([...used].sort()).toEqual(['grep', 'pricingTable2024', 'query', 'ragSearch', 'read', 'signal']);
});

test('a second demo gives the same comparison, adds no data, and keeps what people have edited', async () => {
  const { revision } = await api.get(`${SUITE}/cases/due-date-en`);
  await api.ok('PATCH', `${SUITE}/cases/due-date-en`, { revision, tags: ['mine'] });
  const data = () => Promise.all([api.get('/data-sources'), api.get('/data-sources/knowledge'), api.get('/agents')]);
  const before = await data();

  const { code, stdout } = await terminal.run('demo');

  expect(code).toBe(0);
  expect(stdout).toContain(first.comparison.sentence.en);
  expect(stdout).toContain('Regressions (1)');
  expect(await data()).toEqual(before);
  expect((await api.get(`${SUITE}/cases/due-date-en`)).tags).toEqual(['mine']);
  expect((await api.get(SUITE)).baselineRunId).toBe(first.runs[0].id);
});

const topLevel = async () => (await api.get('/data-sources/tree')).entries.map(({ name }) => name);
const passages = async () => (await api.get('/data-sources/knowledge')).current.passages;

test('its made-up facts give way to a team’s own upload, in the sources and the knowledge base', async () => {
  await api.ok('PUT', '/data-sources/writes', { enabled: true });
  const zip = terminal.write('ours.zip', zipSync({ 'fees.md': strToU8('Our own fees.') }));
  expect(await terminal.json(`sources import ${zip} --into ours --index`)).toMatchObject({ added: 1, removed: 12 });
  expect([await topLevel(), await passages()]).toEqual([['ours'], 1]);
});

test('it does not mix its facts into a team’s sources unasked', async () => {
  const before = await api.get('/data-sources');
  const { code, stderr } = await terminal.run('demo');
  expect([code, stderr]).toEqual([2, expect.stringContaining('--alongside')]);
  expect(await api.get('/data-sources')).toEqual(before);
});

test('--alongside adds its facts all the same, and --remove leaves only the team’s', async () => {
  await terminal.json('demo --alongside');
  expect(await topLevel()).toEqual(['komorebi-demo', 'ours']);
  expect(await terminal.json('demo --remove')).toEqual({ removed: true });
  expect([await topLevel(), await passages()]).toEqual([['ours'], 1]);
});
