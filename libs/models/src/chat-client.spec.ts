import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { serve } from '@pxchat/testing';
import * as fc from 'fast-check';
import { OpenAI } from 'openai/client';
import ChatClient from './chat-client';
import { piFetch } from './pi-fetch';

const PAYLOAD = { model: 'm', stream: true, messages: [{ role: 'user', content: 'こんにちは' }] };
const event = (choice, rest = {}) => `data: ${JSON.stringify({ choices: [choice], ...rest })}\n\n`;
const piece = (content) => event({ delta: { content, refusal: null }, finish_reason: null });
const OTHERS = [
  event({ delta: { content: 'a', reasoning_content: 'b' } }),
  event({ delta: { content: 'a', tool_calls: [{ index: 0 }] } }),
  event({ delta: { content: 'a' }, finish_reason: 'stop' }),
  event({ delta: { content: 'a' } }, { usage: { prompt_tokens: 1 } }),
  event({ delta: { content: 'a' }, usage: { prompt_tokens: 1 } }),
  event({ delta: { role: 'assistant' } }),
  event({ delta: { content: 'a' } }, { error: { message: 'b', metadata: { raw: 'c' } } }),
  'event: error\ndata: {"detail":"overloaded"}\n\n',
  'data: {"error":"plain words"}\n\n',
  'data:{"choices":\ndata: []}\n\n',
  'data: null\n\n',
  `\uFEFF${piece('\uFEFFb')}`,
  'data: {"choices":{"0":{"delta":{"content":"z"}}}}\n\n',
  'data: {"content": broken\n\n',
  ': comment\n\n',
  'data: [DONE]\n\n',
];

let server, reply, received;
beforeAll(async () => {
  server = await serve(({ url, headers }, body, response) => {
    received = { url, headers, body };
    response.end(reply);
  });
});
afterAll(() => server.close());

/** What Pi gets from a client, with each run of plain text as one string. */
async function through(Client, baseURL = server.url) {
  const fetch = piFetch({}, 'key', new AbortController().signal);
  const defaultHeaders = { 'User-Agent': 'tester', 'x-extra': 'dropped' };
  const client = new Client({ apiKey: 'key', baseURL, defaultHeaders, fetch, logLevel: 'off' });
  const got = [];
  try {
    for await (const chunk of (await client.chat.completions.create(PAYLOAD).withResponse()).data) {
      const { delta, finish_reason: finish = null, usage = chunk?.usage } = chunk?.choices.at?.(0) ?? {};
      const { content, refusal, ...rest } = delta ?? {};
      if (content === undefined || finish || usage || Object.keys(rest).length > 0) got.push({ delta, finish, usage });
      else if (content) got.push((typeof got.at(-1) === 'string' ? got.pop() : '') + content);
    }
  } catch (error) {
    got.push(error.name === 'SyntaxError' ? { malformed: true } : { message: error.message, body: error.error });
  }
  return got;
}

test.each(['/v1', '/v1/', '', '/openai/?api-version=2026-01-01'])(
  'the request under "%s" is that of OpenAI’s client',
  async (path) => {
    reply = piece('a');
    await through(OpenAI, server.url + path);
    const expected = received;
    await through(ChatClient, server.url + path);
    expect(received).not.toBe(expected);
    expect(received).toEqual(expected);
  },
);

test('any stream reads as it does through OpenAI’s client', () => {
  const events = fc.array(fc.oneof(fc.string({ unit: 'binary' }).map(piece), fc.constantFrom(...OTHERS)));
  return fc.assert(
    fc.asyncProperty(events, fc.constantFrom('\n', '\r\n', '\r'), fc.nat(8), async (all, lineEnd, cut) => {
      const whole = all.join('').replaceAll('\n', lineEnd);
      reply = whole.slice(0, whole.length - cut);
      expect(await through(ChatClient)).toEqual(await through(OpenAI));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('an emoji that was split between two events is whole', async () => {
  reply = ['a', '\ud83d', '\ude00'].map(piece).join('');
  expect(await through(ChatClient)).toEqual(['a😀']);
});
