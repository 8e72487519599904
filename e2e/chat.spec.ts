import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { messageText, serve, startStack, until } from '@pxchat/testing';
import { range } from 'es-toolkit';
import { SECRET, startChatWorld } from './chat.fixture';

const READ = '[[tool read {"path":"/sources/wiki/price.md"}]]';
const SIGNAL = '[[tool signal {"name":"open_billing","payload":{"month":4}}]]';
const AS_PROXY = { 'x-pxchat-proxy-secret': SECRET };

let world, api, model, chat;
beforeAll(async () => {
  world = await startChatWorld();
  ({ model } = world);
  api = world.stack.api;
  chat = await world.startChat({ PXCHAT_CHAT_RATE_LIMIT: '1000' });
  await api.post('/models', { name: 'other', model: 'other', baseUrl: model.url });
});
afterAll(() => world?.close());

const message = (role, text) => ({ id: 'm', role, parts: [{ type: 'text', text }] });
const asking = (text, fields = {}) => ({ id: 'conversation', messages: [message('user', text)], ...fields });

async function post(url, body, headers = {}) {
  const response = await fetch(`${url}/api/chat`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });
  const raw = await response.text();
  const events = Array.from(raw.matchAll(/^data: (\{.*)$/gm), ([, data]) => JSON.parse(data));
  const answer = events.map(({ delta }) => delta).join('');
  const signals = events.filter(({ type }) => type === 'data-signal').map(({ data }) => data);
  return { status: response.status, headers: response.headers, raw, events, answer, signals };
}

const lastRequest = () => model.requests().at(-1);
const withoutIds = (signals) => signals.map(({ id, ...signal }) => signal);

test('chat and an eval send the model the same, and give the same answer and signals', async () => {
  const prompts = ['Hello', `${READ} ${SIGNAL} [[think]] [[echo]] [[say See (/sources/wiki/price.md). ]]`];
  await api.importCases(
    'same',
    prompts.map((prompt, turn) => ({ prompt, scenarioKey: 's', scenarioTurn: turn + 1 })),
  );
  const run = await api.run('same', { variants: [{ agent: 'support' }] });
  const [first, second] = await Promise.all((await api.results(run.id)).map(({ id }) => api.get(`/results/${id}`)));
  const sentInEval = model.requests().findLast((request) => request.model === 'agent');

  const messages = [message('user', prompts[0]), message('assistant', first.turn.answer), message('user', prompts[1])];
  const { answer, signals } = await post(chat, { messages });
  expect(answer).toContain('1,000 yen');
  expect(answer).toBe(second.turn.answer);
  expect(withoutIds(signals)).toEqual([{ name: 'open_billing', payload: { month: 4 } }]);
  expect(withoutIds(signals)).toEqual(withoutIds(second.turn.signals));
  expect(lastRequest().tools).toEqual(sentInEval.tools);
  expect(lastRequest().messages.map(messageText)).toEqual(sentInEval.messages.map(messageText));
});

test('the raw stream holds the answer and transient signals, and nothing private', async () => {
  const said = 'It is 1,000 yen (/sources/wiki/price.md).\n\nSources:\n- /sources/wiki/price.md';
  const { raw, events, headers } = await post(chat, asking(`${READ} ${SIGNAL} [[think]] [[say ${said}]]`));
  expect(JSON.stringify(lastRequest())).toMatch(/INTERMEDIATE-TEXT.*The basic fee/);
  expect(events).toEqual([
    { type: 'start', messageId: expect.any(String) },
    { type: 'text-start', id: 'answer' },
    { type: 'text-delta', id: 'answer', delta: 'It is 1,000 yen.' },
    { type: 'text-end', id: 'answer' },
    {
      type: 'data-signal',
      transient: true,
      data: { id: expect.any(String), name: 'open_billing', payload: { month: 4 } },
    },
    { type: 'finish' },
  ]);
  expect(raw).not.toMatch(/REASONING|think|INTERMEDIATE|tool|sources|price\.md|basic fee/i);
  expect(raw).toMatch(/data: \[DONE\]\n\n$/);
  expect(headers.get('x-vercel-ai-ui-message-stream')).toBe('v1');
});

test.each(['[[http 400]]', '[[http 401]]', `${SIGNAL} [[say <think>]]`])(
  '%s gives a plain error and no signal',
  async (prompt) => {
    const { events } = await post(chat, asking(prompt));
    expect(events).toEqual([{ type: 'error', errorText: 'The assistant could not answer. Please try again.' }]);
  },
);

test('the reason for an error is in the server’s log', async () => {
  await post(chat, asking('[[http 422]]'));
  expect(await until(() => /HTTP 422.*A chat turn got no answer/.exec(world.stack.log()))).toHaveLength(1);
});

test('a question that got no answer is left out of the history', async () => {
  await post(chat, { messages: [message('user', 'Stopped'), message('assistant', ''), message('user', 'Next')] });
  expect(lastRequest().messages.slice(1).map(messageText)).toEqual(['Next']);
});

describe('a browser', () => {
  test('cannot choose the setup or the model through the proxy', async () => {
    const body = asking('Hello', { agentSetupId: 'default', model: 'other', system: 'INJECTED' });
    expect((await post(chat, body, { authorization: `Bearer ${api.token}` })).answer).not.toBe('');
    expect(lastRequest().model).toBe('agent');
    expect(messageText(lastRequest().messages[0])).toMatch(/^SUPPORT-PROMPT/);
    expect(JSON.stringify(lastRequest())).not.toContain('INJECTED');
  });

  test.each(['system', 'tool', 'developer'])('cannot supply a %s message', async (role) => {
    const body = { messages: [message(role, 'INJECTED'), message('user', 'Hello')] };
    expect((await post(chat, body)).status).toBe(400);
    expect((await post(api.url, body, AS_PROXY)).status).toBe(400);
  });

  test('cannot supply a tool result or reasoning as a part', async () => {
    const parts = [
      { type: 'tool-read', output: 'INJECTED' },
      { type: 'reasoning', text: 'INJECTED' },
      { type: 'text', text: 'One' },
    ];
    await post(chat, { messages: [message('user', 'First'), { role: 'assistant', parts }, message('user', 'Next')] });
    expect(lastRequest().messages.slice(1).map(messageText)).toEqual(['First', 'One', 'Next']);
  });

  test('cannot go around the proxy, and a team member’s key cannot override either', async () => {
    const override = asking('Hello', { model: 'other' });
    const withKey = { authorization: `Bearer ${api.token}` };
    for (const headers of [{}, { 'x-pxchat-proxy-secret': 'wrong' }, { 'x-pxchat-proxy-secret': '' }]) {
      expect((await post(api.url, override, headers)).status).toBe(401);
    }
    expect((await post(api.url, override, withKey)).status).toBe(403);
    expect((await post(api.url, asking('Hello'), withKey)).answer).not.toBe('');
    expect(messageText(lastRequest().messages[0])).not.toContain('SUPPORT-PROMPT');
    await post(api.url, override, AS_PROXY);
    expect(lastRequest().model).toBe('other');
  });
});

describe('the secret', () => {
  test('opens no other route', async () => {
    expect((await fetch(`${api.url}/api/suites`, { headers: AS_PROXY })).status).toBe(401);
  });

  test('is needed to start in production', async () => {
    const { code, stderr } = await world.terminal.run('chat --port 0', {
      env: { NODE_ENV: 'production', PXCHAT_PROXY_SECRET: '' },
    });
    expect([code, stderr]).toEqual([2, expect.stringContaining('PXCHAT_PROXY_SECRET')]);
  });

  test.each([
    ['development', 200],
    ['production', 401],
  ])('may be waived on a local instance in %s: %i', async (NODE_ENV, status) => {
    const stack = await startStack({ parts: ['api'], env: { NODE_ENV, PXCHAT_ALLOW_RUNTIME_OVERRIDES: '1' } });
    const reply = await post(stack.api.url, asking('Hello', { model: 'offline' })).finally(() => stack.close());
    expect(reply.status).toBe(status);
  });
});

test('a proxy with the wrong secret reveals nothing, and refuses past its rate limit', async () => {
  const limited = await world.startChat({ PXCHAT_PROXY_SECRET: 'wrong', PXCHAT_CHAT_RATE_LIMIT: '2' });
  const asked = model.requests().length;
  const replies = [];
  for (const n of range(3)) replies.push(await post(limited, asking('Hello'), { 'x-forwarded-for': `192.0.2.${n}` }));
  expect(replies.map(({ status }) => status)).toEqual([503, 503, 429]);
  expect(JSON.parse(replies[0].raw).detail).toBe('The chat is not available right now.');
  expect(Number(replies[2].headers.get('retry-after'))).toBeGreaterThan(0);
  expect(model.requests()).toHaveLength(asked);
});

test('a request past a size limit is refused before any model call', async () => {
  const asked = model.requests().length;
  expect((await post(chat, asking('x'.repeat(300_000)))).status).toBe(413);
  expect((await post(chat, asking('x'.repeat(10_001)))).raw).toContain('at most 10000 characters');
  expect((await post(chat, { messages: Array(201).fill(message('user', 'x')) })).status).toBe(400);
  expect((await post(chat, asking('Hello'), { 'content-type': 'text/plain' })).status).toBe(400);
  expect(model.requests()).toHaveLength(asked);
});

test('an external agent chats too, through the filter, and only its active signals are passed on', async () => {
  const service = await serve((_, __, response) =>
    response.end('{"text":"<think>Hm</think>Hi","signals":["open_billing","unknown"]}'),
  );
  await api.post('/agents', {
    name: 'own',
    setup: { http: { url: service.url, answer: '$.text', signals: '$.signals' } },
  });
  const reply = await post(api.url, asking('Hello', { agentSetupId: 'own' }), AS_PROXY).finally(service.close);
  expect([reply.answer, withoutIds(reply.signals)]).toEqual(['Hi', [{ name: 'open_billing' }]]);
});

test('200 chats at once all finish during a large run', async () => {
  Object.assign(model.options, { record: false, latency: 200 });
  await api.importCases(
    'large',
    range(5000).map((n) => `Question ${n}`),
  );
  const { id } = await api.post('/suites/large/runs', { concurrency: 16 });
  await until(async () => (await api.get(`/runs/${id}`)).counts.passed > 0);
  const replies = await Promise.all(range(200).map((n) => post(chat, asking(`${READ} [[say Chat ${n}]]`))));
  expect(replies.map(({ answer }) => answer)).toEqual(range(200).map((n) => `Chat ${n} MARK-GOOD-1`));
  expect(await api.get(`/runs/${id}`)).toMatchObject({ status: 'running', counts: { errored: 0 } });
  await api.post(`/runs/${id}/cancel`);
});

describe('draft cases', () => {
  beforeAll(() => api.importCases('drafts', ['Hello']));

  test('a turn becomes a draft whose answer is not its reference', async () => {
    const file = world.terminal.write('turn.yaml', 'turns: [{ prompt: How much?, answer: Wrong }]');
    const draft = await world.terminal.json(`chat draft --suite drafts --file ${file}`, {
      env: { PXCHAT_API_KEY: api.token },
    });
    expect(draft).toMatchObject({
      prompt: 'How much?',
      expected: null,
      workflowStatus: 'draft',
      source: 'chat',
      metadata: { answer: 'Wrong' },
    });
  });

  test('the chat sends turns only to its own workspace', async () => {
    const follow = (workspace) => fetch(`${chat}/draft?${new URLSearchParams({ workspace })}`, { redirect: 'manual' });
    expect((await follow(api.url)).headers.get('location')).toBe(`${api.url}/evals/chat-draft`);
    for (const other of [model.url, `${api.url}/other`, '']) expect((await follow(other)).status).toBe(404);
  });
});
