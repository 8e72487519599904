import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { serve, startModelServer } from '@pxchat/testing';
import * as fc from 'fast-check';
import { agentOf, ask } from '../agent.fixture';

let service, requests, respond;
beforeAll(async () => {
  service = await serve(({ url, headers }, body, response) => {
    requests.push({ url, headers, body: JSON.parse(body) });
    respond(response, body);
  });
});
beforeEach(() => {
  requests = [];
  replyWith('application/json', '{"text":"OK"}');
});
afterAll(() => service.close());

function replyWith(type, body, status = 200) {
  respond = (response) => response.writeHead(status, { 'content-type': type }).end(body);
}
const bot = (http = {}, env = {}, rest = {}) =>
  agentOf({ http: { url: service.url, answer: '$.text', ...http }, ...rest }, { env });

describe('the request', () => {
  test('is filled with JSON values', async () => {
    const agent = bot(
      {
        url: `${service.url}/ask?q={{prompt}}`,
        headers: { Authorization: 'Bearer ${BOT_API_KEY}' },
        body: { question: '{{prompt}}', history: '{{messages}}', nested: [{ thread: 'id-{{conversationId}}', n: 1 }] },
      },
      { BOT_API_KEY: 'sk-bot' },
    );
    await ask(agent, 'a&b="c"', { history: [{ prompt: 'First', answer: 'One' }] });
    expect(requests[0]).toMatchObject({ url: '/ask?q=a%26b%3D%22c%22', headers: { authorization: 'Bearer sk-bot' } });
    expect(requests[0].body).toEqual({
      question: 'a&b="c"',
      history: [
        { role: 'user', content: 'First' },
        { role: 'assistant', content: 'One' },
      ],
      nested: [{ thread: 'id-c1', n: 1 }],
    });
  });

  test('carries any prompt unchanged, and renders nothing in it', async () => {
    const agent = bot(
      { headers: { key: '${BOT_API_KEY}' }, body: { whole: '{{prompt}}', part: 'Q: {{prompt}}' } },
      { BOT_API_KEY: 'sk-bot' },
    );
    const piece = fc.oneof(
      fc.constantFrom('{{messages}}', '${BOT_API_KEY}', '$&', '"', '\\', '\n'),
      fc.string({ unit: 'binary' }),
    );
    await fc.assert(
      fc.asyncProperty(
        fc.array(piece).map((pieces) => pieces.join('')),
        async (prompt) => {
          await ask(agent, prompt);
          expect(requests.at(-1).body).toEqual({ whole: prompt, part: `Q: ${prompt}` });
        },
      ),
      { seed: 1, numRuns: 50 },
    );
  });

  test.each([
    ['${DATABASE_URL}', /only variables whose names end in _API_KEY/],
    ['${UNSET_API_KEY}', /needs UNSET_API_KEY/],
  ])('is not sent where it names %s', async (value, message) => {
    const agent = bot({ body: { value } }, { DATABASE_URL: 'postgres://secret' });
    await expect(ask(agent, 'Hello')).rejects.toThrow(message);
    expect((await agent.probe(new AbortController().signal)).en).toMatch(message);
    expect(requests).toEqual([]);
  });

  test('cannot gain a header from a prompt', async () => {
    const { failure } = await ask(bot({ headers: { question: '{{prompt}}' } }), 'a\r\nrole: admin');
    expect([failure.transient, requests]).toEqual([false, []]);
  });
});

describe('the answer', () => {
  const sse = (...events) => events.map((data) => `data: ${data}\n\n`).join('');

  test.each([
    ['application/json', '{"text":"<think>A leak</think>千円です"}', '$.text', '<think>A leak</think>千円です'],
    ['text/plain', 'It is green.\n\nSources: wind and solar.\n', '$', 'It is green.\n\nSources: wind and solar.'],
    [
      'application/json',
      '{"text":{"id":1234567890123456789,"ok":true}}',
      '$.text',
      '{"id":1234567890123456789,"ok":true}',
    ],
    ['application/json', '{"text":0}', '$.text', '0'],
    ['application/json', '[{"t":"a"},{"t":"b"}]', '$[*].t', 'a\nb'],
    ['text/plain', 'Just text', '$', 'Just text'],
    ['text/plain', '1.50', '$', '1.50'],
    ['text/event-stream', sse('{"text":"Hel"}', '{"other":1}', '{"text":"lo"}', '[DONE]'), '$.text', 'Hello'],
    ['text/event-stream', sse('{"text":"Hel"}', '{"text":"Hello"}').trim(), '$[-1].text', 'Hello'],
    ['text/event-stream', sse('It is ', '1.50'), '$', 'It is 1.50'],
  ])('in %s %j at %s is %j', async (type, body, answer, text) => {
    replyWith(type, body);
    expect(await ask(bot({ answer }), 'Hello')).toMatchObject({ answer: text, costUsd: null });
  });

  test('comes with passages, tool calls, signals and usage', async () => {
    const reply = {
      text: 'OK',
      docs: [{ url: 'faq/1', content: 'A passage' }, 'Bare'],
      calls: [{ function: { name: 'search', arguments: '{"q":1}' }, result: { hits: 1 } }],
      signals: ['open', { name: 'show', payload: { id: 7 } }],
      usage: { prompt_tokens: 10, completion_tokens: 2, prompt_tokens_details: { cached_tokens: 9 } },
    };
    replyWith('application/json', JSON.stringify(reply));
    expect(
      await ask(bot({ passages: '$.docs', toolCalls: '$.calls', signals: '$.signals', usage: '$.usage' }), 'Hello'),
    ).toMatchObject({
      citations: [
        { source: 'faq/1', text: 'A passage' },
        { source: '', text: 'Bare' },
      ],
      trace: [{ type: 'tool', name: 'search', arguments: { q: 1 }, result: '{"hits":1}' }, { type: 'text' }],
      signals: [{ name: 'open' }, { name: 'show', payload: { id: 7 } }],
      tokens: { input: 1, cached: 9, output: 2 },
    });
  });

  test.each([
    ['application/json', '{"reply":"OK"}', 200, /Nothing is at \$.text.*"reply"/],
    ['text/html', '<html>', 200, /neither JSON nor SSE/],
    ['application/json', '{"detail":"sk-bot is not allowed"}', 422, /HTTP 422: \[key\] is not allowed/],
    ['text/event-stream', 'data: {"text":"Hel"}\n\ndata: {"te', 200, /middle of an event/],
    ['text/event-stream', 'data: {"text":"Hel"}\n\nevent: error\ndata: boom\n\n', 200, /reported an error: boom/],
  ])('is missing from %s %j, and readiness says why', async (type, body, status, message) => {
    replyWith(type, body, status);
    const agent = bot({ headers: { key: '${BOT_API_KEY}' } }, { BOT_API_KEY: 'sk-bot' });
    expect((await agent.probe(new AbortController().signal)).en).toMatch(message);
  });

  test('that repeats the key is stored without it', async () => {
    replyWith('application/json', '{"text":"You sent sk-bot-12345"}');
    const turn = await ask(bot({ headers: { key: '${BOT_API_KEY}' } }, { BOT_API_KEY: 'sk-bot-12345' }), 'Hello');
    expect(turn.answer).toBe('You sent [key]');
    expect(JSON.stringify(turn)).not.toContain('sk-bot');
  });

  test('is asked for again after a 500, and given up at the deadline', async () => {
    respond = (response, body) =>
      body.includes('hang') || response.writeHead(requests.length === 1 ? 500 : 200).end('{"text":"OK"}');
    expect((await ask(bot(), 'Hello')).answer).toBe('OK');
    expect((await ask(bot({}, {}, { timeoutMs: 200 }), 'hang')).failure).toEqual({
      message: 'No complete reply within 0.2 s',
      transient: true,
    });
  });
});

test('an OpenAI-compatible agent gets the conversation and no system prompt', async () => {
  const server = await startModelServer({ record: true });
  const agent = agentOf({ openai: { baseUrl: server.url, model: 'agent' } });
  const turn = await ask(agent, '[[say Two.]]', { history: [{ prompt: 'First', answer: 'One' }] }).finally(
    server.close,
  );
  expect(turn).toMatchObject({ answer: 'Two. MARK-GOOD-2', tokens: { input: 100, cached: 900, output: 100 } });
  expect(server.requests()[0].messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'user']);
});

test.each([
  ['application/json', '{"choices":[{"message":{"content":"Hal"},"finish_reason":"length"}]}', /not finished/],
  ['text/event-stream', 'data: {"choices":[{"delta":{"content":"Hal"}}]}\n\n', /ended before/],
])('an OpenAI-compatible reply in %s that is not finished is no answer', async (type, body, message) => {
  replyWith(type, body);
  const agent = agentOf({ openai: { baseUrl: service.url, model: 'bot' } });
  expect((await agent.probe(new AbortController().signal)).en).toMatch(message);
});
