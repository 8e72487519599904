import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { PiSetup, Turn } from '@pxchat/contracts';
import { Halt } from '@pxchat/models';
import { messageText, startModelServer } from '@pxchat/testing';
import { createTools } from '@pxchat/tools';
import { agentOf, ask, TODAY } from './agent.fixture';

const sourcesDir = mkdtempSync(join(tmpdir(), 'pxchat-agent-'));
writeFileSync(
  join(sourcesDir, 'en.md'),
  '# Plans\n\nThere are two plans.\n\n## Moving\n\nCall a week before you move house.\n',
);
writeFileSync(join(sourcesDir, 'ja.md'), '# 料金\n\n基本料金は千円です。\n\n# 解約\n\n解約金はかかりません。\n');

let server;
beforeAll(async () => void (server = await startModelServer({ record: true })));
afterAll(async () => {
  await server.close();
  rmSync(sourcesDir, { recursive: true });
});

function agent(setup = {}, { search = null, ...model } = {}) {
  const signals = [{ name: 'open', description: 'Opens a page' }];
  const tools = createTools({ setup: PiSetup.parse(setup), signals, sourcesDir, search, today: TODAY });
  return agentOf(setup, { model: { baseUrl: server.url, ...model }, tools });
}

const SEARCH = '[[tool ragSearch {"query":"fee"}]]';

test('the model gets the system prompt, the frozen date, the history and the prompt unchanged', async () => {
  const prompt = 'What are {{x}} and $& and ${HOME}?';
  await ask(agent({ systemPrompt: 'Be brief.' }), prompt, { history: [{ prompt: 'First', answer: 'One' }] });
  const { messages, tools } = server.requests().at(-1);
  expect(messages.map((message) => [message.role, messageText(message)])).toEqual([
    ['system', 'Be brief.\n\nToday is Wednesday, 2025-04-16 (time zone: Asia/Tokyo).'],
    ['user', 'First'],
    ['assistant', 'One'],
    ['user', prompt],
  ]);
  expect(tools).toBeUndefined();
});

test('conversations that share an agent share no turn', async () => {
  const shared = agent({ tools: ['ls'] });
  const before = server.requests().length;
  await Promise.all(
    [...'abcdefgh'].map((id) =>
      ask(shared, `ID-${id} [[tool ls]]`, { history: [{ prompt: `ID-${id}`, answer: `ID-${id}` }] }),
    ),
  );
  const requests = server.requests().slice(before);
  expect(requests.map((request) => new Set(JSON.stringify(request).match(/ID-\w/g)).size)).toEqual(Array(16).fill(1));
});

test('a turn keeps its whole trace, citations, signals and cost, and only the last text is its answer', async () => {
  const turn = await ask(
    agent({ tools: ['read', 'signal'], signals: ['open'] }),
    '[[tool read {"path":"/sources/ja.md"}]] [[tool signal {"name":"open","payload":{"from":"/sources/ja.md","n":1}}]] [[think]] [[say Done.]]',
  );
  expect(Turn.parse(turn)).toMatchObject({
    answer: 'Done. MARK-GOOD-1',
    citations: [{ source: '/sources/ja.md' }],
    signals: [{ name: 'open', payload: { from: '…', n: 1 } }],
    tokens: { input: 300, cached: 2700, output: 300 },
    costUsd: expect.closeTo(3 * 0.0039, 10),
  });
  expect(turn.trace.map((step) => step.name ?? step.text)).toEqual([
    'INTERMEDIATE-TEXT',
    'read',
    'INTERMEDIATE-TEXT',
    'signal',
    '<think>PRIVATE-REASONING</think>Done. MARK-GOOD-1',
  ]);
  expect(turn.trace[1]).toMatchObject({
    arguments: { path: '/sources/ja.md' },
    result: expect.stringContaining('千円'),
  });
});

test('an unknown tool, bad arguments and a signal that is not enabled go back to the model as errors', async () => {
  const turn = await ask(
    agent({ tools: ['read', 'signal'], signals: ['open'] }),
    '[[tool bash {"command":"ls"}]] [[tool read {}]] [[tool signal {"name":"other"}]]',
  );
  expect(turn.trace.filter(({ isError }) => isError).map(({ name }) => name)).toEqual(['bash', 'read', 'signal']);
  expect(turn).toMatchObject({ failure: null, signals: [] });
});

test('a model that never stops calling tools is stopped at the cap', async () => {
  const before = server.served();
  const turn = await ask(agent({ tools: ['ls'], maxModelCalls: 4 }), '[[tool ls]] [[loop]]');
  expect(turn).toMatchObject({
    answer: null,
    failure: { message: expect.stringContaining('4 model calls'), transient: false },
  });
  expect(server.served() - before).toBe(4);
  expect((await ask(agent({ tools: ['ls'], maxModelCalls: 2 }), '[[tool ls]]')).failure).toBeNull();
});

test.each([
  ['model', '[[stall]]'],
  ['tool', SEARCH],
])('a %s that hangs ends the turn at its deadline', async (_, prompt) => {
  const turn = await ask(
    agent({ tools: ['ragSearch'], timeoutMs: 500 }, { search: () => new Promise(() => {}) }),
    prompt,
  );
  expect(turn).toMatchObject({
    answer: null,
    failure: { message: expect.stringMatching(/within 0.5 s/), transient: true },
  });
});

test('cancelling during a tool call gives no answer', async () => {
  const cancel = new AbortController();
  const search = () => new Promise(() => cancel.abort('cancelled'));
  await expect(ask(agent({ tools: ['ragSearch'] }, { search }), SEARCH, {}, { signal: cancel.signal })).rejects.toBe(
    'cancelled',
  );
});

test('a halt of the model or of a tool reaches the caller', async () => {
  await expect(ask(agent(), '[[http 401]]')).rejects.toMatchObject({ reason: { code: 'auth' } });
  const halt = new Halt({ code: 'outage', message: { en: 'Down', ja: '停止中' } });
  await expect(ask(agent({ tools: ['ragSearch'] }, { search: () => Promise.reject(halt) }), SEARCH)).rejects.toBe(halt);
});

test('an answer of nothing but reasoning is a failure', async () => {
  expect(await ask(agent(), '[[say <think>Hm]]')).toMatchObject({
    answer: null,
    failure: { message: 'The answer held nothing but reasoning or sources' },
  });
});

test('readiness sends the real system prompt and tools', async () => {
  expect(await agent({ systemPrompt: 'Real.', tools: ['read'] }).probe(new AbortController().signal)).toBeNull();
  expect(server.requests().at(-1)).toMatchObject({
    messages: [{ content: expect.stringContaining('Real.') }, { role: 'user' }],
    tools: [{ function: { name: 'read' } }],
  });
});

describe('the offline model', () => {
  const offline = (tools, search) => agent({ tools }, { api: 'offline', search });

  test.each([
    ['When should I call before moving house?', 'Call a week before you move house.'],
    ['基本料金はいくらですか？', '基本料金は千円です。'],
    ['Do you sell giraffes?', 'I could not find that in the documents.'],
  ])('searches the files for "%s"', async (prompt, answer) => {
    const turn = await ask(offline(['grep', 'read']), prompt);
    expect(turn).toMatchObject({ answer, costUsd: 0 });
    expect(turn.trace[0]).toMatchObject({ type: 'tool', name: 'grep', isError: false });
  });

  test('quotes the best passage of the knowledge base', async () => {
    const search = async () => [
      { source: '/sources/a.md', text: 'Hello.\n\nThe fee is 1,000 yen.' },
      { source: '/sources/b.md', text: 'Another fee.' },
    ];
    expect((await ask(offline(['ragSearch'], search), 'What is the fee?')).answer).toBe('The fee is 1,000 yen.');
  });

  test('says so when it has no tool to search with', async () => {
    expect((await ask(offline([]), '料金は？')).answer).toContain('検索ツールがありません');
  });
});
