import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { exitOf, spawnTied } from './processes.js';
import { postgresServer } from './tools.js';

/** Postgres refuses to run as root. */
const NOBODY = { uid: 65534, gid: 65534 };

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  await once(server.close(), 'close');
  return port;
}

/** Starts a throw-away Postgres with pgvector on loopback. `url` is its admin's. */
export async function startPostgres() {
  const postgres = await postgresServer();
  const folder = mkdtempSync(join(tmpdir(), 'pxchat-postgres-'));
  const data = join(folder, 'data');
  const log = join(folder, 'log');
  const owner = process.getuid?.() === 0 ? NOBODY : undefined;
  if (owner) chownSync(folder, owner.uid, owner.gid);

  const password = crypto.randomUUID();
  writeFileSync(join(folder, 'password'), password, { mode: 0o644 });
  const layout = [
    '-D',
    data,
    '-U',
    'postgres',
    '-A',
    'password',
    '--pwfile=password',
    '-E',
    'UTF8',
    '--no-locale',
    '-N',
  ];
  execFileSync(join(dirname(postgres), 'initdb'), layout, { ...owner, cwd: folder, stdio: 'pipe' });

  const port = await freePort();
  const settings = ['-D', data, '-h', '127.0.0.1', '-p', String(port), '-k', '', '-F', '-N', '300'];
  const server = spawnTied(postgres, settings, { ...owner, cwd: folder, output: openSync(log, 'a') });
  const exited = exitOf(server);
  while (!readFileSync(log, 'utf8').includes('ready to accept connections')) {
    if (server.exitCode !== null) throw new Error(`Postgres did not start:\n${readFileSync(log, 'utf8')}`);
    await sleep(50);
  }
  return {
    url: `postgres://postgres:${password}@127.0.0.1:${port}/postgres`,
    async stop() {
      server.kill('SIGQUIT');
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
