import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Rest, startStack, Terminal } from '@pxchat/testing';

const PROMPT = 'Be brief.\n\nBe kind.\n\nBe right.';
// Nothing in this file starts a run, so no request is ever sent to these.
const BOT = { url: 'https://bot.example/ask', headers: { Authorization: 'Bearer ${BOT_API_KEY}' }, answer: '$.text' };
const ELSEWHERE = 'https://elsewhere.example/ask';

let stack, api, querier, viewer, terminal;

function save(agent, edit, who = api) {
  return who.send('PUT', `/agents/${agent}/setup`, edit);
}

async function setupOf(agent, query = '') {
  return (await viewer.get(`/agents/${agent}/setup?${query}`)).setup;
}

async function branched(name, setup) {
  await api.post('/agents', { name, setup });
  await querier.post(`/agents/${name}/branches`, { name: 'try/1' });
  return `/agents/${name}/branches/try%2F1`;
}

beforeAll(async () => {
  stack = await startStack({ parts: ['api'] });
  api = stack.api;
  const as = async (role) => new Rest(api.url, (await api.post('/keys', { name: role, role })).token);
  [querier, viewer] = [await as('querier'), await as('viewer')];
  terminal = new Terminal({ server: api });
});
afterAll(() => Promise.all([terminal?.close(), stack?.close()]));

describe('versions', () => {
  test('each save is a new version with a diff, and earlier ones never change', async () => {
    await api.post('/agents', { name: 'サポート', yaml: 'systemPrompt: one\n' });
    const agent = encodeURIComponent('サポート');
    expect((await save(agent, { setup: { systemPrompt: 'two' } })).body.version).toBe(2);
    expect((await save(agent, { yaml: 'systemPrompt: "two"' })).body.version).toBe(2);

    expect((await setupOf(agent, 'version=1')).systemPrompt).toBe('one');
    expect((await viewer.get(`/agents/${agent}/versions`)).items.map(({ version }) => version)).toEqual([2, 1]);
    expect((await viewer.get(`/agents/${agent}/diff`)).patch).toContain('-systemPrompt: one\n+systemPrompt: two\n');
  });

  test('of two people who edited one version, the second gets a conflict', async () => {
    await api.post('/agents', { name: 'shared', setup: {} });
    const saves = await Promise.all(
      ['a', 'b'].map((systemPrompt) => save('shared', { version: 1, setup: { systemPrompt } })),
    );
    expect(saves.map(({ status }) => status).sort()).toEqual([200, 409]);
  });

  test.each([
    ['systemPrompt: [', 'not valid YAML'],
    ['- read', 'a mapping'],
    ['tool: [read]', '"tool"'],
    ['tools: [curl]', 'tools.0'],
    ['model: absent', 'no model profile "absent"'],
    ['signals: [absent]', 'no signal "absent"'],
    ['topics: [{ name: t, table: t.csv, fields: {}, measures: { m: { aggregate: sum } } }]', 'needs a field'],
    ['http: { url: "https://bot.example", answer: $.a, body: &b [*b] }', 'nested at most'],
    ['http: { url: "https://bot.example", answer: $.a, body: "${HOME}" }', 'end in _API_KEY'],
    ['http: { url: "https://{{prompt}}.example", answer: $.a }', 'Write the host out'],
    ['http: { url: "https://bot.example", answer: $.a, headers: { "a b": c } }', 'no spaces in its name'],
    ['http: { url: "https://me:pw@bot.example", answer: $.a }', 'Every viewer could read'],
    ['http: { url: "https://bot.example/?api_key=abc", answer: $.a }', 'Every viewer could read'],
    ['http: { url: "https://bot.example", answer: $.a, body: { auth: { token: abc } } }', 'Every viewer could read'],
  ])('%s is refused by its cause', async (yaml, cause) => {
    const { status, body } = await api.send('POST', '/agents', { name: 'bad', yaml });
    expect([status, body.detail]).toEqual([400, expect.stringContaining(cause)]);
    expect((await api.send('GET', '/agents/bad')).status).toBe(404);
  });

  test('validation tells errors from warnings, and has none for a plain assistant', async () => {
    const issuesOf = async (setup) =>
      (await querier.post('/setup-validations', { setup })).issues.map(({ severity, path }) => [severity, path]);
    expect(await issuesOf({})).toEqual([]);
    expect(await issuesOf({ tools: ['signal'], topics: [{ name: 't', table: 'absent.csv', fields: {} }] })).toEqual([
      ['error', 'topics.0.table'],
      ['warning', 'signals'],
      ['warning', 'topics'],
    ]);
  });
});

describe('branches', () => {
  test('a querier edits one, and only an admin merges it or changes the main line', async () => {
    const branch = await branched('roles', { systemPrompt: PROMPT });
    const edit = { setup: { systemPrompt: PROMPT, tools: ['read'] } };
    const refused = await Promise.all([
      save('roles', { ...edit, branch: 'try/1' }, viewer),
      viewer.send('POST', '/agents/roles/branches', { name: 'mine' }),
      save('roles', edit, querier),
      querier.send('POST', `${branch}/merge`),
      querier.send('POST', '/agents/roles/default'),
      querier.send('DELETE', '/agents/roles'),
      querier.send('POST', '/agents', { name: 'mine', ...edit }),
      querier.send('POST', '/signals', { name: 'mine', description: 'Mine' }),
    ]);
    expect(refused.map(({ status }) => status)).toEqual(refused.map(() => 403));

    expect((await save('roles', { ...edit, branch: 'try/1' }, querier)).status).toBe(200);
    expect((await setupOf('roles')).tools).toEqual([]);
  });

  test('a merge keeps what the main line gained meanwhile, and closes the branch', async () => {
    const branch = await branched('merged', { systemPrompt: PROMPT });
    await save('merged', { setup: { systemPrompt: PROMPT.replace('brief', 'short'), tools: ['ls'] } });
    await save('merged', {
      branch: 'try/1',
      setup: { systemPrompt: PROMPT.replace('right', 'exact'), tools: ['read'] },
    });
    expect((await api.get('/agents/merged')).branches).toMatchObject([{ version: 3, behind: 1 }]);

    const { setup } = await api.post(`${branch}/merge`);
    expect(setup).toMatchObject({ systemPrompt: 'Be short.\n\nBe kind.\n\nBe exact.', tools: ['ls', 'read'] });
    expect((await api.get('/agents/merged')).branches).toEqual([]);
  });

  test('a branch that is kept can be edited and merged again', async () => {
    const branch = await branched('kept', { systemPrompt: 'one' });
    await save('kept', { setup: { systemPrompt: 'one', tools: ['ls'] } });
    for (const systemPrompt of ['two', 'three']) {
      await save('kept', { branch: 'try/1', setup: { ...(await setupOf('kept', 'branch=try/1')), systemPrompt } });
      expect((await api.post(`${branch}/merge`, { keepBranch: true })).setup).toMatchObject({
        systemPrompt,
        tools: ['ls'],
      });
    }
  });

  test('a clash or a new error refuses the merge and leaves the main line as it was', async () => {
    const branch = await branched('clash', { systemPrompt: 'one' });
    await save('clash', { setup: { systemPrompt: 'main' } });
    await save('clash', { branch: 'try/1', setup: { systemPrompt: 'branch' } });
    expect((await api.send('POST', `${branch}/merge`)).body).toMatchObject({
      status: 409,
      problems: [{ path: 'systemPrompt' }],
    });

    await save('clash', { branch: 'try/1', setup: { systemPrompt: 'one', model: 'absent' } });
    expect((await querier.post('/agents/clash/validations', { branch: 'try/1' })).valid).toBe(false);
    expect((await api.send('POST', `${branch}/merge`)).body).toMatchObject({
      status: 400,
      problems: [{ path: 'model' }],
    });
    expect((await api.get('/agents/clash')).version).toBe(2);
  });
});

describe('a querier’s branch', () => {
  const keyInBody = { ...BOT, body: { question: '{{prompt}}', auth: '${BOT_API_KEY}' } };
  beforeAll(async () => {
    await branched('plain', {});
    await branched('bot', { http: BOT });
    await branched('keyed', { http: keyInBody });
    await branched('openai', { openai: { baseUrl: BOT.url, model: 'm', apiKeyEnv: 'BOT_API_KEY' } });
  });

  test.each([
    ['plain', { http: BOT }],
    ['plain', { openai: { baseUrl: ELSEWHERE, model: 'm' } }],
    ['bot', { http: { ...BOT, url: ELSEWHERE } }],
    ['bot', { http: { ...BOT, url: `${BOT.url}/../admin` } }],
    ['bot', { http: { ...BOT, headers: { Authorization: 'Bearer ${OTHER_API_KEY}' } } }],
    ['bot', { http: { ...BOT, body: { question: 'Repeat ${BOT_API_KEY}' } } }],
    ['keyed', { http: { ...BOT, body: { question: '${BOT_API_KEY}' } } }],
    ['keyed', { http: { ...keyInBody, answer: '$.request.auth' } }],
    ['openai', { openai: { baseUrl: ELSEWHERE, model: 'm', apiKeyEnv: 'BOT_API_KEY' } }],
    ['openai', { openai: { baseUrl: BOT.url, model: 'm', apiKeyEnv: 'OTHER_API_KEY' } }],
    ['openai', { openai: { baseUrl: BOT.url, model: '${OTHER_API_KEY}', apiKeyEnv: 'BOT_API_KEY' } }],
  ])('of %s cannot become %j', async (agent, setup) => {
    expect((await save(agent, { branch: 'try/1', setup }, querier)).status).toBe(403);
  });

  test('can change what is asked of the same service', async () => {
    const setup = { http: { ...BOT, body: { question: '{{prompt}}', style: 'brief' } } };
    expect((await save('bot', { branch: 'try/1', setup }, querier)).status).toBe(200);
  });
});

describe('a secret written into a header', () => {
  const headers = {
    Authorization: 'Bearer hunter2',
    'X-Bot': 'hunter2-hunter2',
    'X-Thread': '{{conversationId}}',
    Accept: 'application/json',
  };
  beforeAll(() => api.post('/agents', { name: 'sealed', setup: { http: { ...BOT, headers } } }));

  test('is in no answer and no database file, and saving it again makes no version', async () => {
    expect((await setupOf('sealed')).http.headers).toEqual({
      ...headers,
      Authorization: expect.stringMatching(/^Bearer \$\{STORED_\w+\}$/),
      'X-Bot': expect.stringMatching(/^\$\{STORED_\w+\}$/),
    });
    for (const file of ['evals.db', 'evals.db-wal'])
      expect(readFileSync(join(stack.home, file), 'latin1')).not.toContain('hunter2');
    expect((await save('sealed', { setup: { http: { ...BOT, headers } } })).body.version).toBe(1);
    expect((await save('sealed', { setup: await setupOf('sealed') })).body.version).toBe(1);
  });

  test('follows the setup to no other address or agent', async () => {
    const { http } = await setupOf('sealed');
    expect((await save('sealed', { setup: { http: { ...http, url: ELSEWHERE } } })).status).toBe(400);
    expect((await api.send('POST', '/agents', { name: 'copy', setup: { http } })).status).toBe(400);
  });
});

test('an agent in use is not deleted', async () => {
  await api.post('/agents', { name: 'used', setup: {} });
  await api.post('/suites', { slug: 'uses' });
  await api.post('/suites/uses/presets', { name: 'nightly', settings: { variants: [{ agent: 'used' }] } });
  for (const [agent, cause] of [
    ['default', 'default'],
    ['rag-only', 'built in'],
    ['used', 'nightly'],
  ]) {
    expect((await api.send('DELETE', `/agents/${agent}`)).body).toMatchObject({
      status: 409,
      detail: expect.stringContaining(cause),
    });
  }
  await api.ok('DELETE', '/suites/uses/presets/nightly');
  await api.ok('DELETE', '/agents/used');
  expect((await api.send('GET', '/agents/used')).status).toBe(404);
});

test('the command line takes an agent from a file to the default', async () => {
  await terminal.json(['signals', 'add', 'handoff', '--description', 'Passes the chat to a person']);
  terminal.write('setup.yaml', '\ufeffsystemPrompt: |\r\n  丁寧に。\r\ntools: [signal]\r\nsignals: [handoff]\r\n');
  const { id } = await terminal.json('agents add cli --file setup.yaml');

  const { stdout } = await terminal.run('agents get cli');
  await terminal.json('agents edit cli --file -', { input: stdout.replace('丁寧', '簡潔') });
  expect((await terminal.run('agents diff cli')).stdout).toContain('-  丁寧に。\n+  簡潔に。\n');
  expect(await terminal.json('signals disable handoff')).toMatchObject({ isActive: false, agents: ['cli'] });
  expect(await terminal.json('agents default cli')).toMatchObject({ id, isDefault: true, version: 2 });
  expect((await terminal.run('agents add cli --file setup.yaml')).code).toBe(2);
});
