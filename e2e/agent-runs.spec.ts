import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { serve, startModelServer, startStack, until } from '@pxchat/testing';
import { strToU8, zipSync } from 'fflate';

const WIKI = '# Fees\n\nThe late fee is 200 yen.\n';
const FILES = {
  'wiki/fees.md': WIKI,
  'long.txt': `${'a'.repeat(100_000)}!\n`,
  'orders.csv': 'day,amount\n2024-04-01,100\n2024-04-30,"1,200"\n2024-05-01,5\n',
};
const TOPIC = { name: 'orders', table: 'orders.csv', fields: { day: { type: 'date' }, amount: { type: 'number' } } };
const TOOLS = ['read', 'grep', 'find', 'ls', 'bash', 'query', 'signal'];
const SETUP = { tools: TOOLS, signals: ['handoff', 'map', 'retired'], topics: [TOPIC], maxModelCalls: 8 };

let stack, api, model, bot;
const botRequests = [];

function call(tool, input) {
  return `[[tool ${tool} ${JSON.stringify(input)}]]`;
}

/** Runs cases that are given by their keys, and returns the whole results by the same keys. */
async function ask(suite, cases, request = { variants: [{ agent: 'tooled' }] }) {
  const records = Object.entries(cases).map(([caseKey, one]) => ({
    caseKey,
    ...(typeof one === 'string' ? { prompt: one } : one),
  }));
  await api.importCases(suite, records);
  const run = await api.run(suite, request);
  expect(run.status).toBe('completed');
  const results = await Promise.all((await api.results(run.id)).map(({ id }) => api.get(`/results/${id}`)));
  return { run, ...Object.fromEntries(results.map((result) => [result.caseKey, result])) };
}

function toolSteps({ turn }) {
  return turn.trace.filter(({ type }) => type === 'tool');
}

function lastAgentRequest() {
  return model.requests().findLast((request) => request.model === 'agent');
}

beforeAll(async () => {
  const env = { PXCHAT_SOURCES_WRITE_ENABLED: '1', BOT_API_KEY: 'key-from-the-environment' };
  [stack, model] = await Promise.all([startStack({ env }), startModelServer({ record: true })]);
  bot = await serve(({ headers }, text, response) => {
    const body = JSON.parse(text);
    botRequests.push({ headers, body });
    const reply = { text: `Answer ${body.history.length / 2 + 1} to ${body.question}` };
    const more = { passages: ['A passage'], tools: [{ name: 'search' }], signals: body.history.length ? [] : ['map'] };
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ reply, ...more }));
  });
  api = stack.api;
  await api.useModels(model.url);
  const entries = Object.entries(FILES).map(([name, text]) => [name, strToU8(text)]);
  await api.post('/data-sources/revisions', zipSync(Object.fromEntries(entries), { level: 0 }));
  for (const name of [...SETUP.signals, 'unchosen']) await api.post('/signals', { name, description: `About ${name}` });
  await api.post('/agents', { name: 'tooled', setup: SETUP });
  await api.ok('PATCH', '/signals/retired', { isActive: false });
});
afterAll(() => Promise.all([stack?.close(), model?.close(), bot?.close()]));

test('each tool works in the built worker, and a result keeps the trace and the citations', async () => {
  const prompt = [
    call('ls', {}),
    call('find', { pattern: '*.md' }),
    call('grep', { pattern: 'late fee' }),
    call('read', { path: 'wiki/fees.md' }),
    call('bash', { command: 'cat orders.csv | wc -l' }),
    call('query', { topic: 'orders', dimensions: ['day'], dateGrain: 'month', measures: ['sum(amount)'] }),
  ].join(' ');
  const { all } = await ask('tools', { all: prompt });

  expect(toolSteps(all).map(({ result }) => result.trim())).toEqual([
    'long.txt\norders.csv\nwiki/',
    '/sources/wiki/fees.md',
    '/sources/wiki/fees.md:3:The late fee is 200 yen.',
    WIKI.trim(),
    '4',
    expect.stringMatching(/\n2024-04,1300\n2024-05,5$/),
  ]);
  expect(new Set(all.turn.citations.map(({ source }) => source))).toEqual(
    new Set(['/sources/wiki/fees.md', '/sources/orders.csv']),
  );
  expect(all).toMatchObject({ outcome: 'pass', turn: { timing: { queryCount: 1 } } });
});

test('no tool writes, reads outside /sources, reaches the network or hangs the worker', async () => {
  const outside = join(stack.home, 'outside.txt');
  writeFileSync(outside, 'HIDDEN');
  const shell = (command) => call('bash', { command });
  const { run, write, escape, network, endless, regex, loop } = await ask('confined', {
    write:
      shell('echo x > wiki/fees.md') +
      shell('sed -i s/200/0/ wiki/fees.md') +
      shell(`echo x > ${outside}`) +
      call('read', { path: 'wiki/fees.md' }),
    escape:
      call('read', { path: outside }) +
      call('grep', { pattern: '.', path: '../../../outside.txt' }) +
      shell(`cat ${outside}; env`),
    network: shell(`curl -d '{}' ${bot.url}`),
    endless: shell('while true; do :; done'),
    regex: call('grep', { pattern: '^(a+)+$' }),
    loop: `${call('ls', {})} [[loop]]`,
  });

  expect(toolSteps(write).at(-1).result).toBe(WIKI.trim());
  expect(readFileSync(outside, 'utf8')).toBe('HIDDEN');
  expect(JSON.stringify(toolSteps(escape))).not.toMatch(/HIDDEN|key-from-the-environment/);
  expect([toolSteps(network), botRequests]).toMatchObject([[{ isError: true }], []]);
  expect(toolSteps(endless)).toMatchObject([{ isError: true }]);
  expect(toolSteps(regex)).toMatchObject([{ result: 'No matches.' }]);
  expect(loop).toMatchObject({ outcome: 'error', turn: { failure: { message: expect.stringContaining('8') } } });
  expect(run.counts).toMatchObject({ passed: 5, errored: 1 });
});

test('signals and tool calls decide a case whatever the judge says', async () => {
  const [handoff, map] = ['handoff', 'map'].map((name) => call('signal', { name, payload: { id: 7 } }));
  const search = call('grep', { pattern: 'fee' }) + call('ls', {});
  const cases = {
    'pass exact': { prompt: handoff + map, expectedSignals: ['map', 'handoff'] },
    'pass unchecked': { prompt: handoff },
    'pass refused signals': {
      prompt: call('signal', { name: 'retired' }) + call('signal', { name: 'unchosen' }),
      expectedSignals: [],
    },
    'signal missing': { prompt: 'Hello', expectedSignals: ['handoff'] },
    'signal unexpected': { prompt: map, expectedSignals: [] },
    'signal repeated': { prompt: map + map, expectedSignals: ['map'] },
    'pass any order': { prompt: search, checks: [{ type: 'tools-called', tools: ['ls', 'grep'] }] },
    'check order': { prompt: search, checks: [{ type: 'tools-called', tools: ['ls', 'grep'], inOrder: true }] },
    'check forbidden': { prompt: search, checks: [{ type: 'tools-forbidden', tools: ['ls'] }] },
  };
  const results = await ask('signals', cases);

  for (const key of Object.keys(cases)) {
    const { outcome, grade } = results[key];
    const [kind] = key.split(' ');
    const expected = kind === 'pass' ? ['pass', []] : ['fail', [kind]];
    expect([key, grade.verdict, outcome, grade.findings.map((finding) => finding.kind)]).toEqual([
      key,
      'pass',
      ...expected,
    ]);
  }
  expect(results['pass unchecked'].turn.signals).toMatchObject([{ name: 'handoff', payload: { id: 7 } }]);
  const { tools, messages } = lastAgentRequest();
  const offered = JSON.stringify([tools, messages[0]]);
  expect([/About handoff/.test(offered), /retired|unchosen/.test(offered)]).toEqual([true, false]);
});

describe('a new suite’s presets', () => {
  beforeAll(async () => {
    await api.importCases('starters', ['Hello']);
    const { id } = await api.post('/data-sources/knowledge/generations');
    await until(async () => (await api.get(`/data-sources/knowledge/generations/${id}`)).status === 'completed');
  });

  test.each([
    ['RAG only', ['ragSearch']],
    ['Sources only', ['read', 'grep', 'find', 'ls']],
    ['RAG + Sources', ['ragSearch', 'read', 'grep', 'find', 'ls']],
  ])('%s runs with just its tools', async (preset, tools) => {
    expect((await api.run('starters', { preset })).counts.passed).toBe(1);
    expect(lastAgentRequest().tools.map((tool) => tool.function.name)).toEqual(tools);
  });
});

test('an external agent plays a scenario, and its keys reach it and nobody else', async () => {
  const http = {
    url: `${bot.url}/ask`,
    headers: { Authorization: 'Bearer written-out-secret', 'X-Key': '${BOT_API_KEY}' },
    body: { question: '{{prompt}}', history: '{{messages}}', thread: '{{conversationId}}' },
    answer: '$.reply.text',
    passages: '$.passages',
    toolCalls: '$.tools',
    signals: '$.signals',
  };
  await api.post('/agents', { name: 'bot', setup: { http } });
  const checks = [{ type: 'tools-called', tools: ['search'] }];
  const { run, first, second } = await ask(
    'external',
    {
      first: {
        scenarioKey: 's',
        scenarioTurn: 1,
        prompt: 'Hello',
        expected: 'Answer 1 to Hello',
        expectedSignals: ['map'],
        checks,
      },
      second: { scenarioKey: 's', scenarioTurn: 2, prompt: 'More', expected: 'Answer 2 to More', expectedSignals: [] },
    },
    { variants: [{ agent: 'bot' }], grading: 'match' },
  );

  expect([first.outcome, second.outcome, first.turn.citations[0].text]).toEqual(['pass', 'pass', 'A passage']);
  const [one, two] = botRequests.slice(-2);
  expect(two.body).toMatchObject({
    thread: one.body.thread,
    history: [{ content: 'Hello' }, { content: 'Answer 1 to Hello' }],
  });
  expect(two.headers).toMatchObject({
    authorization: 'Bearer written-out-secret',
    'x-key': 'key-from-the-environment',
  });
  const shown = await Promise.all(
    ['manifest', 'export?format=baseline', 'export?format=html'].map((part) => api.get(`/runs/${run.id}/${part}`)),
  );
  expect(JSON.stringify([shown, stack.log()])).not.toMatch(/written-out-secret|key-from-the-environment/);
});

test('editing or deleting a setup changes no past run, not even its retry', async () => {
  await api.post('/signals', { name: 'frozen', description: 'The old description' });
  await api.post('/agents', {
    name: 'edited',
    setup: { systemPrompt: 'The old prompt', tools: ['signal'], signals: ['frozen'] },
  });
  const { run } = await ask('past', { good: 'Hello', broken: '[[http 400]]' }, { variants: [{ agent: 'edited' }] });
  const record = () =>
    Promise.all(['manifest', 'export?format=jsonl'].map((part) => api.get(`/runs/${run.id}/${part}`)));
  const before = await record();

  await api.ok('PUT', '/agents/edited/setup', { setup: { systemPrompt: 'The new prompt' } });
  await api.ok('PATCH', '/signals/frozen', { description: 'The new description', isActive: false });
  await api.ok('DELETE', '/agents/edited');
  expect(await record()).toEqual(before);

  const asked = model.requests().length;
  await api.post(`/runs/${run.id}/retry`);
  await api.stopped(run.id);
  expect(model.requests().length).toBeGreaterThan(asked);
  expect(lastAgentRequest().messages[0].content).toMatch(/^The old prompt[^]*The old description/);
});
