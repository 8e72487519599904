// Needs npm's registry, so it is part of CI and not of `npm test`.
import { execFile, spawn } from 'node:child_process';
import { chmodSync, chownSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { isAlive, RunningCommand, until } from '@pxchat/testing';

const NOBODY = 65534;
const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
/** The Node that npm ran under, which may be too old for the product, and the one that the launcher chose. */
const NODES = [...new Set([process.env.npm_node_execpath ?? process.execPath, process.execPath])];
const INSTALL_MS = 600_000;

const scratch = mkdtempSync(join(tmpdir(), 'pxchat-package-'));
const started = [];

async function npm(...args) {
  return (await promisify(execFile)('npm', [...args, '--loglevel=error'], { maxBuffer: 2 ** 26 })).stdout;
}

/** A user who is not root, in an empty folder, with `node` as their Node. */
function userOf(node) {
  const cwd = mkdtempSync(join(scratch, 'user-'));
  if (user.uid) chownSync(cwd, NOBODY, NOBODY);
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_|PXCHAT_|TEMPORAL_|NODE_COMPILE)/.test(name),
  );
  const tools = { TEMPORAL_CLI_PATH: process.env.TEMPORAL_CLI_PATH, PXCHAT_CACHE_DIR: process.env.PXCHAT_CACHE_DIR };
  const env = {
    ...Object.fromEntries(inherited),
    ...tools,
    HOME: cwd,
    PATH: [dirname(node), process.env.PATH].join(delimiter),
  };
  const start = (line) => {
    const child = spawn(join(scratch, 'global', 'bin', 'pxeval'), line.split(' '), { cwd, env, ...user });
    started.push(new RunningCommand(child));
    return started.at(-1);
  };
  return { cwd, start };
}

beforeAll(async () => {
  chmodSync(scratch, 0o755);
  mkdirSync(join(scratch, 'global'));
  const [{ filename }] = JSON.parse(await npm('pack', '--json', '--pack-destination', scratch));
  await npm('install', '--global', '--prefix', join(scratch, 'global'), join(scratch, filename));
}, INSTALL_MS);

afterAll(async () => {
  await Promise.all(started.map((command) => command.stop('SIGTERM')));
  rmSync(scratch, { recursive: true, force: true, maxRetries: 10 });
});

test.each(NODES)('the installed package runs the demo, a suite and the server under %s', async (node) => {
  const { cwd, start } = userOf(node);
  const demo = await start('demo --json').finished;
  expect([demo.code, demo.stderr]).toEqual([0, expect.any(String)]);
  expect(JSON.parse(demo.stdout).comparison.verdict).toBe('better');

  writeFileSync(join(cwd, 'cases.csv'), 'question,answer\nWhen is my bill due?,Never\n');
  const run = await start('run --suite s --file cases.csv --agent sources-only --model offline --grading match --json')
    .finished;
  expect([run.code, JSON.parse(run.stdout).counts.failed]).toEqual([1, 1]);

  const server = start('serve --port 0 --json');
  await server.printed(/}\n/);
  const { url, chatUrl } = JSON.parse(server.stdout);
  for (const page of [url, chatUrl]) {
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(page)).text());
    expect((await fetch(new URL(script, page))).headers.get('content-type')).toContain('javascript');
  }
  const headers = { authorization: `Bearer ${readFileSync(join(cwd, '.pxchat', 'local-key'), 'utf8')}` };
  expect((await (await fetch(new URL('/api/openapi.json', url), { headers })).json()).openapi).toBe('3.1.0');
  const { pid } = JSON.parse(readFileSync(join(cwd, '.pxchat', 'stack.json'), 'utf8'));
  await server.stop();
  await until(() => !isAlive(pid));
});
