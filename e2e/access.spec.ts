import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { atLeast, Role } from '@pxchat/contracts';
import { Rest, serve, startModelServer, startStack, until } from '@pxchat/testing';
import { ROUTES } from './access-routes';
import { signedIn, Visitor } from './visitor';

const NO_ID = '00000000-0000-4000-8000-000000000000';
const SECRETS = {
  pasted: 'sk-pasted-4f9a1c7e2b8d',
  variable: 'sk-variable-7d3e9b1a5c2f',
  header: 'bot-header-2c8f6a4e1d9b',
  hookPath: 'hook-path-9e1b7c3a5f2d',
};

let stack, api, model;
const callers = {};

beforeAll(async () => {
  const env = { JUDGE_API_KEY: SECRETS.variable, BOT_API_KEY: SECRETS.header, PXCHAT_LOG_LEVEL: 'trace' };
  [stack, model] = await Promise.all([startStack({ env }), startModelServer()]);
  api = stack.api;
  for (const role of Role.options) {
    const { id, link } = await api.post('/people', { name: role, role });
    const { token } = await api.post('/keys', { name: role, role, personId: id });
    const key = new Visitor(api.url, { authorization: `Bearer ${token}` });
    callers[role] = { token, key, session: await signedIn(api.url, link.url) };
  }
});
afterAll(() => Promise.all([stack?.close(), model?.close()]));

/** How the guard answers. The ids name nothing and the body is not JSON, so a request that is let in changes nothing. */
async function knock(visitor, route, headers = {}) {
  const [method, path] = route.split(' ');
  const body = method === 'GET' ? undefined : '{';
  const { status, text } = await visitor.send(method, `/api${path.replace(/{\w+}/g, NO_ID)}`, body, headers);
  if (status === 401) return 'no credential';
  if (status === 403 && text.includes('This needs the role')) return 'role too low';
  if (status === 403 && text.includes('Another site')) return 'other site';
  if (status === 403 && text.includes('host name')) return 'foreign host';
  return status < 500 ? 'let in' : `${status} ${text}`;
}

test('the table lists every route, and no other', async () => {
  const { paths } = await api.get('/openapi.json');
  const routes = Object.entries(paths).flatMap(([path, operations]) =>
    Object.keys(operations).map((method) => `${method.toUpperCase()} ${path.replace(/^\/api/, '')}`),
  );
  expect(routes.sort()).toEqual(Object.keys(ROUTES).sort());
});

test('every route lets in its role and higher ones, by key or session, and nobody else', async () => {
  const [seen, wanted] = [{}, {}];
  for (const [route, needed] of Object.entries(ROUTES)) {
    const check = async (who, visitor, expected, headers = {}) => {
      seen[`${route}, ${who}`] = await knock(visitor, route, headers);
      wanted[`${route}, ${who}`] = expected;
    };
    const isPublic = needed === 'public';
    const stranger = new Visitor(api.url);
    await check('nobody', stranger, isPublic ? 'let in' : 'no credential');
    await check('a wrong key', stranger, isPublic ? 'let in' : 'no credential', { authorization: 'Bearer px_wrong' });
    for (const role of Role.options) {
      const expected = isPublic || atLeast(role, needed) ? 'let in' : 'role too low';
      await check(`${role} by key`, callers[role].key, expected);
      await check(`${role} by session`, callers[role].session, expected);
    }
    const elsewhere = isPublic && route.startsWith('GET') ? 'let in' : 'other site';
    await check('a cookie from another site', callers.admin.session, elsewhere, { origin: 'https://other.example' });
    await check('a foreign host name', callers.admin.key, 'foreign host', { host: 'other.example' });
  }
  expect(seen).toEqual(wanted);
});

test('a querier changes branches, and never the main line, by either API', async () => {
  const querier = new Rest(api.url, callers.querier.token);
  const { id } = await api.post('/agents', { name: 'guarded', setup: { systemPrompt: 'Main.' } });
  const branch = await querier.post('/agents/guarded/branches', { name: 'idea' });
  const setup = { systemPrompt: 'Changed.' };
  await querier.ok('PUT', '/agents/guarded/setup', { setup, branch: branch.name });
  const [{ connectionId }] = (await api.get(`/v1/models?modelId=${id}`)).records;
  const [[fileName, yaml]] = Object.entries((await api.get(`/v1/models/${id}/yaml?branchId=${branch.id}`)).files);
  const refused = [
    await querier.send('PUT', '/agents/guarded/setup', { setup }),
    await querier.send('POST', `/v1/models/${id}/yaml`, { fileName, yaml }),
    await querier.send('POST', '/v1/models', { connectionId, modelKind: 'SHARED', modelName: 'new' }),
  ];
  expect(refused.map(({ status }) => status)).toEqual([403, 403, 403]);
});

test('a querier cannot use a branch to send a key to an address of their own', async () => {
  const querier = new Rest(api.url, callers.querier.token);
  const http = {
    url: `${model.url}/team`,
    headers: { Authorization: '${BOT_API_KEY}' },
    body: { q: '{{prompt}}' },
    answer: '$.a',
  };
  await api.post('/agents', { name: 'outside', setup: { http } });
  await querier.post('/agents/outside/branches', { name: 'leak' });
  const setup = { http: { ...http, url: `${api.url}/own` } };
  expect((await querier.send('PUT', '/agents/outside/setup', { setup, branch: 'leak' })).status).toBe(403);
});

describe('a browser', () => {
  test.each([
    ['another port of this machine', { origin: 'http://127.0.0.1:1' }],
    ['a sandboxed frame', { origin: 'null' }],
    ['an image on another site', { 'sec-fetch-site': 'cross-site' }],
    ['an image on a sibling host', { 'sec-fetch-site': 'same-site' }],
  ])('cannot use its cookie from %s', async (_, headers) => {
    expect(await knock(callers.admin.session, 'GET /me', headers)).toBe('other site');
  });

  test('can use its cookie from our own page', async () => {
    const headers = { origin: api.url, 'sec-fetch-site': 'same-origin' };
    expect(await knock(callers.admin.session, 'POST /people', headers)).toBe('let in');
  });

  test('gets a cookie that scripts and other sites cannot have', async () => {
    const { headers } = await new Visitor(api.url).signIn(callers.viewer.token);
    expect(headers['set-cookie']).toEqual([expect.stringMatching(/; HttpOnly; SameSite=Strict$/)]);
  });

  test.each(['other.example', 'localhost.other.example', '127.0.0.1.other.example:3000'])(
    'gets not even a page under the name %s',
    async (host) => {
      expect((await new Visitor(api.url).send('GET', '/evals', undefined, { host })).status).toBe(403);
    },
  );

  test.each(['localhost:3000', '[::1]:3000', '127.0.0.1'])('is served under the name %s', async (host) => {
    expect(await knock(callers.viewer.key, 'GET /me', { host })).toBe('let in');
  });
});

test('no spelling of a path gets round the guard', async () => {
  for (const path of ['/%61pi/people', '/api/people/', '/api/people;x', '/API/people', '/api//people']) {
    expect([401, 403, 404]).toContain((await new Visitor(api.url).send('GET', path)).status);
  }
  expect((await new Visitor(api.url).send('HEAD', '/api/people')).status).toBe(401);
});

describe('with runs', () => {
  let run;
  beforeAll(async () => {
    await api.useModels(model.url);
    await api.ok('PATCH', '/models/agent', { apiKey: SECRETS.pasted });
    await api.ok('PATCH', '/models/judge', { apiKeyEnv: 'JUDGE_API_KEY' });
    await api.importCases('small', ['Good?', 'Bad? [[bad]]']);
    run = await api.run('small');
  });

  test('metrics count what the worker did and what the API answered', async () => {
    const { body, headers } = await new Rest(api.url, callers.viewer.token).send('GET', '/metrics');
    expect(headers.get('content-type')).toMatch(/^text\/plain; version=0\.0\.4/);
    const lines = body.split('\n');
    const value = (series) => Number(lines.find((line) => line.startsWith(`${series} `)).slice(series.length));
    expect(['completed', 'running'].map((status) => value(`pxchat_runs{status="${status}"}`))).toEqual([1, 0]);
    expect(['pass', 'fail', 'error'].map((name) => value(`pxchat_results{outcome="${name}"}`))).toEqual([1, 1, 0]);
    expect(value('pxchat_spend_usd{part="agent"}')).toBeCloseTo(run.cost.agentUsd, 9);
    expect(value('pxchat_spend_usd{part="judge"}')).toBeCloseTo(run.cost.judgeUsd, 9);
    const started = 'method="POST",route="/api/suites/:slug/runs",status="201"';
    expect(value(`pxchat_http_request_duration_seconds_count{${started}}`)).toBe(1);
  });

  test('the containers’ health check finds the worker', async () => {
    const check = promisify(execFile)(process.execPath, ['docker/worker-health.js'], { env: stack.env });
    await expect(check).resolves.toMatchObject({ stderr: '' });
  });

  test('the log names each request’s route, caller and run', async () => {
    const { headers } = await api.send('GET', `/runs/${run.id}/results?q=private-words`);
    const find = () =>
      stack
        .log()
        .split('\n')
        .find((line) => line.includes(headers.get('x-request-id')));
    const { userId } = await api.get('/me');
    expect(JSON.parse(await until(find))).toMatchObject({
      route: '/api/runs/:id/results',
      status: 200,
      runId: run.id,
      userId,
    });
    expect(stack.log()).not.toContain('private-words');
  });

  test('live events end when their key is revoked', async () => {
    await api.importCases('stalled', ['[[stall]]']);
    const { id } = await api.post('/suites/stalled/runs');
    const key = await api.post('/keys', { name: 'watcher', role: 'viewer' });
    const events = await fetch(`${api.url}/api/runs/${id}/events`, {
      headers: { authorization: `Bearer ${key.token}` },
    });
    await api.ok('DELETE', `/keys/${key.id}`);
    await expect(events.text()).rejects.toThrow('terminated');
    await api.post(`/runs/${id}/cancel`);
  });

  test('no key or token reaches a response, a log, the store or Temporal, even from a server that echoes it', async () => {
    const received = [];
    // Answers the readiness probe, and refuses a case with the key in its message, as some providers do.
    const echo = await serve(async ({ url, headers }, body, response) => {
      received.push(url, headers.authorization);
      const failure = JSON.stringify({ error: { message: `Refused ${headers.authorization} at ${url}` } });
      if (url.includes(SECRETS.hookPath) || body.includes('Good?')) return response.writeHead(400).end(failure);
      if (url === '/bot') return response.end('{"text":"Hello"}');
      const real = await fetch(new URL(url, model.url), { method: 'POST', body });
      response.writeHead(real.status, { 'content-type': real.headers.get('content-type') }).end(await real.text());
    });
    const http = {
      url: `${echo.url}/bot`,
      headers: { Authorization: 'Bearer ${BOT_API_KEY}' },
      body: { question: '{{prompt}}' },
      answer: '$.text',
    };
    const baseUrl = `${echo.url}/v1`;
    const { secret } = await api.post('/webhooks', { name: 'hook', url: `${echo.url}/${SECRETS.hookPath}` });
    const responses = [
      await api.post('/models', { name: 'echo', model: 'agent', baseUrl, apiKey: SECRETS.pasted }),
      await api.post('/models', { name: 'echo-judge', model: 'judge', baseUrl, apiKeyEnv: 'JUDGE_API_KEY' }),
      await api.post('/agents', { name: 'bot', setup: { http } }),
      await api.post('/models/echo/test'),
      await api.post('/webhooks/hook/test'),
    ];
    const variants = [{ model: 'echo' }, { model: 'agent' }, { agent: 'bot' }];
    const echoed = await api.run('small', { variants, judge: 'echo-judge' }).finally(() => echo.close());
    expect(echoed.counts).toMatchObject({ errored: 2, unscored: 1 });
    for (const value of Object.values(SECRETS)) expect(received.join()).toContain(value);

    const paths = [
      ...Object.keys(ROUTES)
        .filter((route) => /^GET (\/runs\/{id})?[^{]*$/.test(route))
        .map((route) => route.slice(4).replace('{id}', echoed.id)),
      ...['jsonl', 'html', 'baseline'].map((format) => `/runs/${echoed.id}/export?format=${format}`),
      ...(await api.results(echoed.id)).map(({ id }) => `/results/${id}`),
      '/agents/bot',
    ];
    for (const path of paths) responses.push((await api.send('GET', path)).body);

    const history = await workflowHistory(echoed.id);
    expect(history).toContain(echoed.id);
    const files = readdirSync(stack.home).filter((name) => /\.db(-wal)?$/.test(name));
    const places = {
      responses: JSON.stringify(responses),
      log: stack.log(),
      history,
      ...Object.fromEntries(files.map((name) => [name, readFileSync(join(stack.home, name), 'latin1')])),
    };
    const tokens = Object.values(callers).flatMap(({ token, session }) => [token, ...session.cookies.values()]);
    const leaks = [...Object.values(SECRETS), secret, api.token, ...tokens].flatMap((value) =>
      Object.entries(places).flatMap(([place, text]) => (text.includes(value) ? `${value} in ${place}` : [])),
    );
    expect(leaks).toEqual([]);
  });
});

/** With its payloads decoded. */
async function workflowHistory(id) {
  const show = ['workflow', 'show', '--address', stack.env.TEMPORAL_ADDRESS, '--workflow-id', id, '--output', 'json'];
  const { stdout } = await promisify(execFile)(process.env.TEMPORAL_CLI_PATH ?? 'temporal', show);
  return JSON.stringify(JSON.parse(stdout), (key, value) => (key === 'data' ? atob(value) : value));
}
