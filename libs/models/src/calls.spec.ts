import { afterEach, describe, expect, jest, test } from '@jest/globals';
import { serve, startModelServer, until } from '@pxchat/testing';
import { range } from 'es-toolkit';
import { embed, Halt, openModel, probe, textOf } from './index';
import { ask, CALL_USD, profile } from './models.fixture';

const servers = [];
afterEach(async () => {
  jest.restoreAllMocks();
  await Promise.all(servers.splice(0).map((server) => server.close()));
});

async function scripted(options = {}, fields = {}) {
  const server = await startModelServer({ record: true, ...options });
  servers.push(server);
  return { server, client: openModel(profile(server.url, fields), undefined) };
}

async function custom(handler, key = undefined, fields = {}) {
  const server = await serve(handler);
  servers.push(server);
  return openModel(profile(server.url, fields), key);
}

const event = (fields) => `data: ${JSON.stringify(fields)}\n\n`;
const piece = (content, reason = null) => event({ choices: [{ delta: { content }, finish_reason: reason }] });
const USAGE = event({ choices: [], usage: { prompt_tokens: 100, completion_tokens: 0 } });
const stream = (response, text) => response.writeHead(200, { 'content-type': 'text/event-stream' }).end(text);

/** Lets the waits that are measured in minutes pass in a moment. */
function speedUpClock(times) {
  const now = Date.now;
  const start = now();
  jest.spyOn(Date, 'now').mockImplementation(() => start + (now() - start) * times);
}

describe('one failing case', () => {
  test.each([
    ['[[http 500]]', 5, true, /HTTP 500/],
    ['[[cut]]', 5, true, /ended without/],
    ['[[http 400]]', 1, false, /HTTP 400/],
    ['[[http 403]]', 1, false, /HTTP 403/],
  ])('%s is asked %i times and does not halt the run', async (prompt, times, transient, message) => {
    const { server, client } = await scripted();
    expect((await ask(client, prompt)).failure).toEqual({ transient, message: expect.stringMatching(message) });
    expect(server.requests().filter(({ messages }) => messages[0].content === prompt)).toHaveLength(times);
  });

  test('a stalled stream ends at the deadline, with an unknown cost and its connection closed', async () => {
    let closed = 0;
    const client = await custom(
      (_, body, response) => {
        if (!body.includes('stall')) return stream(response, piece('OK', 'stop'));
        response
          .once('close', () => closed++)
          .writeHead(200)
          .write(piece('Half'));
      },
      undefined,
      { parameters: { timeoutMs: 1500 } },
    );
    await ask(client, 'Hello');
    expect(await ask(client, 'stall')).toMatchObject({
      failure: { message: 'No complete reply within 1.5 s', transient: true },
      costUsd: null,
    });
    await until(() => closed === 1);
  });

  test.each([
    ['length', /token limit/],
    ['content_filter', /content_filter/],
  ])('a reply that ends for %s is no answer', async (reason, message) => {
    const client = await custom((_, __, response) => stream(response, piece('Half', reason)));
    expect((await ask(client, 'Hello')).failure).toEqual({ message: expect.stringMatching(message), transient: false });
  });

  test('an error of 3 MB is cut to a short message', async () => {
    const client = await custom((_, __, response) => response.writeHead(400).end('x'.repeat(3e6)));
    expect((await ask(client, 'Hello')).failure.message).toHaveLength(1001);
  });
});

describe('halts', () => {
  test('an exhausted quota halts at once, and calls work again once it is raised', async () => {
    const { server, client } = await scripted({ quota: 0 });
    await expect(ask(client, 'Hello')).rejects.toMatchObject({ reason: { code: 'quota' } });
    expect(server.requests()).toHaveLength(1);
    server.options.quota = null;
    expect((await ask(client, 'Hello')).failure).toBeNull();
  });

  test.each([
    [503, {}, 'outage'],
    [403, {}, 'auth'],
    [429, { 'retry-after': '3600' }, 'quota'],
  ])('a lasting %i %j halts as %s', async (status, headers, code) => {
    const client = await custom((_, __, response) => response.writeHead(status, headers).end());
    speedUpClock(1000);
    await expect(ask(client, 'Hello')).rejects.toMatchObject({ reason: { code } });
  });

  test('a short outage costs no case', async () => {
    let calls = 0;
    const client = await custom((request, _, response) =>
      ++calls <= 6 ? request.socket.destroy() : stream(response, piece('OK', 'stop') + USAGE),
    );
    expect((await ask(client, 'Hello')).failure).toBeNull();
  });

  test('what beforeCall throws reaches the caller before any request', async () => {
    const { server, client } = await scripted();
    const cap = new Halt({ code: 'budget', message: { en: 'Cap', ja: '上限' } });
    await expect(
      ask(client, 'Hello', {
        beforeCall: () => {
          throw cap;
        },
      }),
    ).rejects.toBe(cap);
    expect(server.requests()).toEqual([]);
  });

  test('cancelling ends the call in flight and the one that waits for a slot', async () => {
    const { server, client } = await scripted({}, { concurrency: 1 });
    const cancel = new AbortController();
    const calls = Promise.allSettled(
      ['[[stall]]', 'Next'].map((prompt) => ask(client, prompt, { signal: cancel.signal })),
    );
    await until(() => server.served() === 1);
    cancel.abort('cancelled');
    expect((await calls).map(({ reason }) => reason)).toEqual(['cancelled', 'cancelled']);
    expect((await ask(client, 'Later')).failure).toBeNull();
    expect(server.requests()).toHaveLength(2);
  });
});

describe('rate limits', () => {
  test('Retry-After is waited out and reported', async () => {
    const times = [];
    const client = await custom((_, __, response) =>
      times.push(performance.now()) === 1
        ? response.writeHead(429, { 'retry-after': '0.5' }).end()
        : stream(response, piece('OK', 'stop')),
    );
    const onWait = jest.fn();
    expect((await ask(client, 'Hello', { onWait })).failure).toBeNull();
    expect(times[1] - times[0]).toBeGreaterThan(490);
    expect(onWait).toHaveBeenCalledTimes(1);
  });

  test('a profile’s concurrency is never passed', async () => {
    const { server, client } = await scripted({ latency: 20 }, { concurrency: 3 });
    await Promise.all(range(12).map(() => ask(client, 'Hello')));
    expect(server.stats().peakInFlight).toBeLessThanOrEqual(3);
  });

  test('two models slow down to the limit that they share, and speed up once it is lifted', async () => {
    const { server, client } = await scripted({ latency: 20, limit: 4 });
    const clients = [client, openModel(profile(server.url, { model: 'other' }), undefined)];
    const burst = () => Promise.all(range(32).map((n) => ask(clients[n % 2], 'Hello')));
    expect((await burst()).filter(({ failure }) => failure)).toEqual([]);
    server.stats();
    await burst();
    expect(server.stats().rejected).toBeLessThan(14);

    server.options.limit = null;
    await until(async () => (await burst()) && server.stats().peakInFlight > 16);
  });
});

describe('cost', () => {
  test('is unknown without prices or without usage', async () => {
    const { client } = await scripted({}, { prices: null });
    expect(await ask(client, 'Hello')).toMatchObject({ costUsd: null, tokens: { cached: 900 } });
    const silent = await custom((_, __, response) => stream(response, piece('OK', 'stop')));
    expect(await ask(silent, 'Hello')).toMatchObject({ failure: null, costUsd: null, tokens: null });
  });

  test('takes the input price for cached tokens that have none', async () => {
    const { client } = await scripted({}, { prices: { input: 10, output: 0 } });
    expect((await ask(client, 'Hello')).costUsd).toBeCloseTo(0.01, 10);
  });

  test('counts an attempt that broke off, and not one that was refused', async () => {
    const replies = [(response) => response.writeHead(500).end(), (response) => stream(response, piece('Half'))];
    const client = await custom((_, __, response) =>
      (replies.shift() ?? ((it) => stream(it, piece('OK', 'stop') + USAGE)))(response),
    );
    const spent = [];
    expect((await ask(client, 'Hello', { onSpend: (usd) => spent.push(usd) })).costUsd).toBe(0.002);
    expect(spent).toEqual([0.001, 0.001]);
  });

  test('five samples are five calls', async () => {
    const { server, client } = await scripted();
    let usd = 0;
    await Promise.all(range(5).map(() => ask(client, 'Same', { onSpend: (more) => (usd += more) })));
    expect(server.served()).toBe(5);
    expect(usd).toBeCloseTo(5 * CALL_USD, 10);
  });
});

describe('keys', () => {
  test('an error that quotes the key is stored without it', async () => {
    const key = 'sk-a/b+"c"';
    const error = { message: `Bad: ${key} ${encodeURIComponent(key)}` };
    for (const handler of [
      (response) => response.writeHead(400).end(JSON.stringify([error])),
      (response) => stream(response, event({ error })),
    ]) {
      const reply = await ask(await custom((_, __, response) => handler(response), key), 'Hello', {}, { probe: true });
      expect(reply.failure.message).toContain('Bad: [key] [key]');
      expect(JSON.stringify(reply)).not.toContain('sk-a');
    }
  });

  test('a profile without a key sends none, whatever the environment holds', async () => {
    jest.replaceProperty(process, 'env', { ...process.env, OPENAI_API_KEY: 'ambient', OPENAI_ORG_ID: 'ambient' });
    let seen;
    await ask(
      await custom(({ headers }, _, response) => stream(response, (seen = headers) && piece('OK', 'stop'))),
      'Hello',
    );
    expect(Object.keys(seen).sort()).toEqual([
      'accept',
      'connection',
      'content-length',
      'content-type',
      'host',
      'user-agent',
    ]);
  });

  test('a redirect is not followed', async () => {
    const { server } = await scripted();
    const client = await custom(
      (_, __, response) => response.writeHead(307, { location: `${server.url}/chat/completions` }).end(),
      'sk-secret',
    );
    expect((await ask(client, 'Hello')).failure.message).toMatch(/redirect/);
    expect(server.requests()).toEqual([]);
  });
});

describe('readiness', () => {
  test('a reasoning model works until its profile sets a parameter that it refuses', async () => {
    const { server, client } = await scripted({}, { model: 'agent-reasoning' });
    expect(await probe(client)).toBeNull();
    const tuned = openModel(
      profile(server.url, { model: 'agent-reasoning', parameters: { temperature: 0 } }),
      undefined,
    );
    expect(await probe(tuned)).toEqual({
      en: expect.stringContaining('unsupported_parameter'),
      ja: expect.stringContaining('失敗'),
    });
  });

  test('a web page at the base URL is named as the cause', async () => {
    const client = await custom((_, __, response) =>
      response.writeHead(200, { 'content-type': 'text/html' }).end('<html>'),
    );
    expect((await probe(client)).en).toMatch(/got text\/html. Check the base URL/);
  });
});

test('a stream that stays open after its last event is complete', async () => {
  const client = await custom((_, __, response) =>
    response.writeHead(200).write(`${piece('OK', 'stop')}data: [DONE]\n\n`),
  );
  expect(textOf((await ask(client, 'Hello')).message)).toBe('OK');
});

test('embeddings come back in order over several requests, and a fault names the model', async () => {
  const { server } = await scripted();
  const { signal } = new AbortController();
  const texts = range(70).map((n) => `text ${n}`);
  const vectors = await embed(profile(server.url), undefined, texts, signal);
  expect([vectors.length, server.served()]).toEqual([70, 3]);
  expect([vectors[69]]).toEqual(await embed(profile(server.url), undefined, ['text 69'], signal));
  await expect(embed(profile(`${server.url}/wrong`), undefined, ['a'], signal)).rejects.toThrow(
    /"tested" gave no embeddings.*404/,
  );
});

test('embeddings are asked for under a base URL that has a query', async () => {
  const asked = [];
  const server = await serve(({ url }, _, response) => {
    asked.push(url);
    response.end(JSON.stringify({ data: [{ index: 0, embedding: [1, 0] }] }));
  });
  servers.push(server);
  await embed(profile(`${server.url}/openai/?api-version=1`), undefined, ['a'], new AbortController().signal);
  expect(asked).toEqual(['/openai/embeddings?api-version=1']);
});
