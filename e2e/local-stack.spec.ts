import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { createDatabase, isAlive, serve, startModelServer, Terminal, until, zipOf } from '@pxchat/testing';
import Sqlite from 'better-sqlite3';
import { faultyProvider, numberedCases } from './faulty-provider';

let model, provider, terminal;

/** The processes that the data folder's supervisor has started so far. */
function children() {
  const log = readFileSync(join(terminal.home, 'stack.log'), 'utf8');
  return [...log.matchAll(/Started \w+ as process (\d+)/g)].map(([, pid]) => Number(pid));
}

async function setUp(cases) {
  for (const name of ['agent', 'judge']) {
    await terminal.json(`models add ${name} --base-url ${provider.url} --model ${name} --api-key-stdin`, {
      input: 'sk-1',
    });
  }
  const file = terminal.write('cases.csv', ['prompt', ...numberedCases(cases)].join('\n'));
  return `run --suite s --file ${file} --model agent --judge judge --min-pass-rate 0.5`;
}

beforeAll(async () => {
  model = await startModelServer();
  provider = await faultyProvider(model.url);
});
beforeEach(() => {
  terminal = new Terminal();
  Object.assign(provider.reset(), { latency: 0 });
});
afterEach(() => terminal.close());
afterAll(() => Promise.all([model?.close(), provider?.close()]));

test('commands at once share one stack in a private folder, and it ends when nothing needs it', async () => {
  await Promise.all(['a', 'b', 'c'].map((slug) => terminal.json(`suites add ${slug}`)));
  expect(await terminal.json('suites list')).toHaveLength(3);
  expect(children()).toHaveLength(3);
  expect(statSync(terminal.home).mode & 0o777).toBe(0o700);
  expect(terminal.read('.pxchat/.gitignore')).toBe('*\n');
  await until(() => !terminal.supervisor());
  expect(children().filter(isAlive)).toEqual([]);
});

test('a key that is put in .env reaches the stack that is still running', async () => {
  await terminal.json(`models add keyed --base-url ${model.url} --model agent --api-key-env LATE_API_KEY`);
  const run = `run --suite s --file ${terminal.write('one.csv', 'prompt,expected\nSay it [[say Hi]],Hi MARK-GOOD-1')} --model keyed --grading match`;
  expect((await terminal.json(run, { code: 3 })).detail).toContain('LATE_API_KEY');
  terminal.write('.env', 'LATE_API_KEY=made-up');
  expect((await terminal.json(run)).counts.passed).toBe(1);
});

test('a run whose processes are all killed finishes at the next start, and asks nothing stored again', async () => {
  const run = await setUp(70);
  provider.latency = 200;
  const { id } = await terminal.json(`${run} --concurrency 4 --detach`);
  await until(() => provider.calls > 40);
  process.kill(terminal.supervisor(), 'SIGKILL');
  await until(() => !children().some(isAlive));
  expect(provider.calls).toBeLessThan(140);

  provider.latency = 0;
  expect((await terminal.json(`runs wait ${id}`)).counts).toMatchObject({ planned: 70, passed: 60, failed: 10 });
  expect(provider.repeated()).toBeLessThanOrEqual(4);
});

test('serve prints a link that signs in once, serves commands, and leaves nothing behind after Ctrl-C', async () => {
  const server = terminal.start('serve --port 0 --json');
  await server.printed(/}\n/);
  const { url, chatUrl, temporalUrl, signInUrl } = JSON.parse(server.stdout);
  for (const page of [chatUrl, temporalUrl])
    expect((await until(() => fetch(page).catch(() => null))).status).toBe(200);
  expect((await fetch(new URL('/api/suites', url))).status).toBe(401);
  expect(signInUrl).toContain(new URL(url).origin);

  await terminal.json('suites add a');
  expect(children()).toHaveLength(4);
  const second = await terminal.run('serve --port 0');
  expect([second.code, second.stderr]).toEqual([3, expect.stringContaining('already running')]);
  expect((await server.stop()).code).toBe(0);
  expect(children().filter(isAlive)).toEqual([]);
});

test('a port in use is named, and nothing stays running', async () => {
  const other = await serve(() => undefined);
  const { port } = new URL(other.url);
  const { code, stderr } = await terminal.run(`serve --port ${port}`);
  await other.close();
  expect([code, stderr]).toEqual([3, expect.stringContaining(`Port ${port} is in use`)]);
  expect(children().filter(isAlive)).toEqual([]);
});

test('a database from a newer version is refused and left untouched', async () => {
  await terminal.json('migrate');
  const path = join(terminal.home, 'evals.db');
  new Sqlite(path)
    .exec("INSERT INTO migrations (timestamp, name) VALUES (9999999999999, 'Later9999999999999')")
    .close();
  const before = readFileSync(path);
  const { code, stderr } = await terminal.run('suites list');
  expect([code, stderr]).toEqual([3, expect.stringContaining('newer version')]);
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('a backup taken during a run restores with its sources and keys, and the run finishes there', async () => {
  const run = await setUp(40);
  await terminal.json('sources writes on');
  await terminal.json(`sources import ${terminal.write('wiki.zip', zipOf({ 'rates.md': 'Thirty yen.' }))}`);
  provider.latency = 300;
  const { id } = await terminal.json(`${run} --concurrency 1 --detach`);
  await until(() => provider.calls > 4);
  const { path } = await terminal.json('backup --out kept');
  await terminal.json(`runs cancel ${id}`);

  provider.latency = 0;
  const restored = new Terminal();
  try {
    execFileSync('cp', ['-r', path, restored.home]);
    expect(await restored.json('db-check')).toEqual({ ok: true, problems: [] });
    expect((await restored.json(`runs wait ${id}`)).counts).toMatchObject({ planned: 40, passed: 34, failed: 6 });
    expect((await restored.run('sources preview rates.md')).stdout).toContain('Thirty yen.');
  } finally {
    await restored.close();
  }
});

test('one command moves a workspace from SQLite to Postgres', async () => {
  const { id } = await terminal.json(await setUp(7));
  const exported = (await terminal.run(`export ${id}`)).stdout;
  const env = { EVAL_DATABASE_URL: await createDatabase() };
  expect((await terminal.json('migrate --from-sqlite', { env })).rows).toBeGreaterThan(21);
  expect((await terminal.run(`export ${id}`, { env })).stdout).toBe(exported);
  expect(await terminal.json('run --suite s --model agent --judge judge --min-pass-rate 0', { env })).toMatchObject({
    number: 2,
  });
  expect((await terminal.run('migrate --from-sqlite', { env })).stderr).toContain('already holds a workspace');
});

test('db-check does not call a missing store sound', async () => {
  expect(await terminal.run('db-check')).toMatchObject({ code: 2, stderr: expect.stringContaining('no store') });
});
