import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { Rest, serve, startModelServer, startStack, Terminal, until, zipOf } from '@pxchat/testing';

const TOKEN = 'a-token-for-the-data-sources';
const SOURCES = '/data-sources';
const KNOWLEDGE = '/data-sources/knowledge';
const LOOK_UP =
  '[[tool read {"path":"/sources/wiki/price.md"}]] [[tool ragSearch {"query":"基本料金"}]] [[say Found:]] [[echo]]';
const BOTH_TOOLS = { variants: [{ agent: 'rag-and-sources' }] };

let stack, api, model, gate;
/** Model requests that hold `word` wait at the gate until the test lets them go. */
let hold: { word: string; arrived: boolean; released: PromiseWithResolvers<void> } | undefined;

function holdAt(word: string): () => Promise<unknown> {
  const held = (hold = { word, arrived: false, released: Promise.withResolvers() });
  return () => until(() => held.arrived);
}

function release(): void {
  hold?.released.resolve();
  hold = undefined;
}

async function upload(files: Record<string, string>, query = 'into=wiki'): Promise<string> {
  return (await api.post(`${SOURCES}/revisions?${query}`, zipOf(files))).revision.id;
}

function ended({ id }: { id: string }) {
  return until(async () => {
    const generation = await api.get(`${KNOWLEDGE}/generations/${id}`);
    return generation.status !== 'running' && generation;
  });
}

async function index(request = {}) {
  return ended(await api.post(`${KNOWLEDGE}/generations`, request));
}

async function checkOf(name: string, request: object = BOTH_TOOLS) {
  return (await api.post('/suites/ask/readiness', request)).checks.find((check) => check.name === name);
}

beforeAll(async () => {
  const env = { PXCHAT_DATA_SOURCES_ADMIN_TOKEN: TOKEN, PXCHAT_DATA_SOURCES_MAX_INACTIVE_REVISIONS: '20' };
  [stack, model] = await Promise.all([startStack({ env }), startModelServer()]);
  gate = await serve(async (request, body, response) => {
    if (hold && body.includes(hold.word)) {
      hold.arrived = true;
      await hold.released.promise;
    }
    const answer = await fetch(new URL(String(request.url), model.url), { method: 'POST', body });
    response.writeHead(answer.status, { 'content-type': String(answer.headers.get('content-type')) });
    response.end(await answer.text());
  });
  api = stack.api;
  await api.useModels(`${gate.url}/v1`);
  await api.importCases('ask', [LOOK_UP]);
});
afterEach(release);
afterAll(() => Promise.all([stack?.close(), model?.close(), gate?.close()]));

describe('a new workspace', () => {
  test('blocks ragSearch until something is indexed, and warns of empty sources', async () => {
    expect(await checkOf('knowledge')).toMatchObject({
      status: 'failed',
      message: { en: expect.stringContaining('pxeval knowledge index') },
    });
    expect(await checkOf('coverage')).toMatchObject({ status: 'warning' });
    expect((await api.send('POST', `${KNOWLEDGE}/generations`)).body.detail).toContain('Import a ZIP first');
    expect(existsSync(join(stack.home, 'knowledge'))).toBe(false);
  });

  test('refuses an import and says how to switch writes on', async () => {
    const refused = await api.send('POST', `${SOURCES}/revisions`, zipOf({ 'a.md': 'A' }));
    expect(refused).toMatchObject({
      status: 403,
      body: { detail: expect.stringContaining('pxeval sources writes on') },
    });
    await api.ok('PUT', `${SOURCES}/writes`, { enabled: true });
    await upload({ 'price.md': '基本料金は千円です。' });
    expect((await api.get(`${SOURCES}/tree?path=wiki`)).entries).toMatchObject([{ path: 'wiki/price.md' }]);
    expect((await api.get(`${SOURCES}/preview?path=wiki/price.md`)).text).toBe('基本料金は千円です。');
  });

  test('names a bad entry and keeps the active revision', async () => {
    const before = await api.get(SOURCES);
    const refused = await api.send('POST', `${SOURCES}/revisions`, zipOf({ 'good.md': 'ok', '../out.md': 'bad' }));
    expect(refused).toMatchObject({ status: 400, body: { problems: [{ path: '../out.md' }] } });
    expect(await api.get(SOURCES)).toEqual(before);
  });
});

describe('who may call', () => {
  const statusOf = async (url: string, token: string, path: string, headers = {}) =>
    (await new Rest(url, token).send('GET', path, undefined, headers)).status;

  test('the admin token opens this API and no other, and a querier has no way in', async () => {
    const { token: querier } = await api.post('/keys', { name: 'querier', role: 'querier' });
    for (const path of [SOURCES, KNOWLEDGE]) {
      const statuses = [TOKEN, `${TOKEN}x`, '', querier].map((token) => statusOf(api.url, token, path));
      expect(await Promise.all(statuses)).toEqual([200, 401, 401, 403]);
    }
    expect(await statusOf(api.url, TOKEN, '/models')).toBe(401);
  });

  test.each([
    ['development', 200],
    ['production', 401],
  ])('the dev switch in %s answers %i on loopback, and never through a proxy', async (NODE_ENV, status) => {
    const env = { NODE_ENV, PXCHAT_DATA_SOURCES_ALLOW_UNAUTHENTICATED_DEV: '1' };
    const open = await startStack({ env, parts: ['api'] });
    const { url } = open.api;
    const statuses = await Promise.all([
      statusOf(url, '', SOURCES),
      statusOf(url, '', SOURCES, { 'x-forwarded-for': '192.0.2.1' }),
      statusOf(url, '', '/models'),
    ]).finally(() => open.close());
    expect(statuses).toEqual([status, 401, 401]);
  });
});

describe('a run', () => {
  test('is warned of files that are not indexed, and blocked by them if it is strict', async () => {
    expect(await index()).toMatchObject({ status: 'completed', files: 1, embeddingModel: null });
    expect(await checkOf('coverage')).toMatchObject({ status: 'ok' });
    await upload({ 'move.md': '引っ越しは三日前までに。' });
    expect(await checkOf('coverage')).toMatchObject({
      status: 'warning',
      message: { en: expect.stringContaining('not indexed: 1') },
    });
    const strict = await api.send('POST', '/suites/ask/runs', { ...BOTH_TOOLS, strictCoverage: true });
    expect(strict).toMatchObject({ status: 422, body: { detail: expect.stringContaining('not indexed: 1') } });
  });

  test('sees nothing of uploads, indexings and prunes in its middle, and the next run sees them', async () => {
    await api.importCases('talk', [
      { scenarioKey: 'talk', turns: [{ prompt: LOOK_UP }, { prompt: `WAIT ${LOOK_UP}` }] },
    ]);
    const pinned = (await api.get(SOURCES)).activeRevision;
    const arrival = holdAt('WAIT');
    const { id } = await api.post('/suites/talk/runs', BOTH_TOOLS);
    await arrival();
    // More generations than are kept, so that only its pin saves the run's.
    for (const price of ['二', '三', '四', '五']) {
      await upload({ 'price.md': `基本料金は${price}万円です。` });
      await index();
    }
    expect((await api.post(`${SOURCES}/prune`)).pinned).toContain(pinned);
    release();

    const prices = async (run) => (await api.results(run.id)).map(({ answer }) => answer.match(/千円|.万円/g));
    expect(await prices(await api.stopped(id))).toEqual([
      ['千円', '千円'],
      ['千円', '千円'],
    ]);
    expect(await prices(await api.run('ask', BOTH_TOOLS))).toEqual([['五万円', '五万円']]);
  });

  test('whose revision was pruned can be re-judged, and says why it cannot be retried', async () => {
    await api.importCases('broken', ['Hello', '[[http 400]]']);
    const run = await api.run('broken', { variants: [{ agent: 'sources-only' }] });
    const { sourceRevision } = await api.get(`/runs/${run.id}/manifest`);
    await upload({ 'new.md': 'new' });
    await api.post(`${SOURCES}/prune`, { revisions: [sourceRevision] });

    expect(await api.send('POST', `/runs/${run.id}/retry`)).toMatchObject({
      status: 409,
      body: {
        detail: expect.stringContaining(`revision ${sourceRevision} of the data sources, which has been removed`),
      },
    });
    const again = await api.stopped((await api.post(`/runs/${run.id}/rejudge`)).id);
    expect(again).toMatchObject({ status: 'completed', counts: { passed: 1, errored: 1 } });
  });
});

describe('indexing with an embedding model', () => {
  test('is asked for once such a model is the default, and embeds only what changed', async () => {
    await index();
    await api.post('/models', { name: 'embedder', model: 'embedder', baseUrl: `${gate.url}/v1` });
    await api.ok('PUT', '/model-defaults/embedding', { model: 'embedder' });
    expect((await checkOf('coverage')).message.en).toContain('no embeddings from the default model "embedder"');
    expect(await index()).toMatchObject({ passages: 3, embedded: 3 });
    await upload({ 'outage.md': 'Report a blackout.' }, 'into=faq');
    expect(await index({ folder: 'faq' })).toMatchObject({ passages: 4, embedded: 1 });
    expect(await api.post(`${KNOWLEDGE}/search`, { query: 'blackout', limit: 1 })).toEqual([
      { source: '/sources/faq/outage.md', text: 'Report a blackout.' },
    ]);
  });

  test('fails with the model’s reason, and can be cancelled; neither replaces the current generation', async () => {
    const { current } = await api.get(KNOWLEDGE);
    await upload({ 'slow.md': 'SLOW' });
    model.options.quota = 0;
    expect(await index()).toMatchObject({ status: 'failed', error: { en: expect.stringContaining('embedder') } });
    model.options.quota = null;

    const arrival = holdAt('SLOW');
    const { id } = await api.post(`${KNOWLEDGE}/generations`);
    await arrival();
    expect((await api.send('POST', `${KNOWLEDGE}/generations`)).status).toBe(409);
    expect(await api.post(`${KNOWLEDGE}/generations/${id}/cancel`)).toMatchObject({ status: 'cancelled' });
    expect((await api.get(KNOWLEDGE)).current).toEqual(current);
  });

  test('pauses a run when the model stops answering, instead of grading answers made without passages', async () => {
    await api.importCases('late', [`WAIT ${LOOK_UP}`]);
    const arrival = holdAt('WAIT');
    const { id } = await api.post('/suites/late/runs', BOTH_TOOLS);
    await arrival();
    await api.ok('PATCH', '/models/embedder', { apiKeyEnv: 'UNSET_API_KEY' });
    release();
    expect(await api.stopped(id)).toMatchObject({
      status: 'paused',
      stopReason: { message: { en: expect.stringContaining('UNSET_API_KEY') } },
    });
    await api.ok('PATCH', '/models/embedder', { apiKeyEnv: null });
    await api.post(`/runs/${id}/resume`);
    expect((await api.stopped(id)).counts).toMatchObject({ passed: 1 });
  });

  test.each([
    ['a killed worker', ['worker']],
    ['the loss of every process and of Temporal’s state', ['worker', 'temporal', 'api']],
  ])('survives %s', async (text, parts) => {
    await upload({ 'crash.md': `CRASH ${text}` });
    const arrival = holdAt('CRASH');
    const generation = await api.post(`${KNOWLEDGE}/generations`);
    await arrival();
    expect((await api.get(`${KNOWLEDGE}/generations/${generation.id}`)).progress.step).toBe('embedding');
    await stack.kill(...parts);
    const lost = readdirSync(stack.home).filter((name) => parts.includes('temporal') && name.startsWith('temporal.db'));
    for (const name of lost) rmSync(join(stack.home, name));
    release();
    await stack.start(...parts);
    expect(await ended(generation)).toMatchObject({ status: 'completed' });
  });
});

test('the commands import, index, search, remove and prune, with the admin token as their key', async () => {
  const terminal = new Terminal({ server: { url: api.url, token: TOKEN } });
  const said = async (line: string) => (await terminal.run(line)).stdout;
  try {
    terminal.write('bad.zip', zipOf([{ name: 'link', mode: 0o120777 }]));
    expect(await terminal.run('sources import bad.zip')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('"link" is a symbolic link'),
    });
    terminal.write('規約.zip', zipOf({ '解約.md': '解約金はかかりません。' }));
    expect(await terminal.json('sources import 規約.zip --into terms --index')).toMatchObject({
      added: 1,
      revision: { archiveName: '規約.zip', folder: 'terms' },
      generation: { status: 'completed', embedded: 1 },
    });
    expect(await said('knowledge search 解約金 --limit 1')).toBe(
      '[1] /sources/terms/解約.md\n解約金はかかりません。\n',
    );
    await terminal.json('sources remove terms');
    expect(await said('knowledge list')).toContain('No longer in /sources (1): terms/解約.md');
    await terminal.json('knowledge index --folder terms');
    expect((await api.get(KNOWLEDGE)).coverage.removed.count).toBe(0);
    expect(await terminal.run('knowledge index --folder terms')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('"terms" is not a folder'),
    });
    expect(await said('sources prune')).toContain('Pruned');
    expect(await said('sources list')).toMatch(/active .* removed \/sources\/terms/);
  } finally {
    await terminal.close();
  }
});

test('Temporal is given no text of the sources', async () => {
  await upload({ 'confidential.md': 'confidential' }, 'into=confidential');
  const { id } = await index({ folder: 'confidential' });
  const files = readdirSync(stack.home).filter((name) => name.startsWith('temporal.db'));
  const state = files.map((name) => readFileSync(join(stack.home, name), 'latin1')).join();
  expect([state.includes(id), state.includes('confidential')]).toEqual([true, false]);
});

test('a run with no ragSearch never starts the embedded Postgres', async () => {
  const isRunning = () => existsSync(join(stack.home, 'knowledge', 'address'));
  await until(async () => !(await api.get(SOURCES)).revisions.some(({ isPinned }) => isPinned));
  expect(isRunning()).toBe(true);
  await stack.kill('api', 'worker');
  await until(() => !isRunning());
  await stack.start('api', 'worker');
  await api.importCases('files', ['[[tool read {"path":"/sources/wiki/price.md"}]] [[say Found:]] [[echo]]']);
  const run = await api.run('files', { variants: [{ agent: 'sources-only' }] });
  expect((await api.results(run.id))[0].answer).toContain('五万円');
  expect(isRunning()).toBe(false);
});
