import { existsSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { PGlite } from '@electric-sql/pglite';
import { acquireLock } from '@pxchat/sources';
import { ownerFiles } from './owner';
import { serveClient } from './wire';

// The one process that has a data folder's PGlite open. PGlite blocks its event loop and does not lock its folder,
// hence a process of its own, under a lock. It ends with its last client.

const LOCK_WAIT_MS = 2000;
const FIRST_CLIENT_MS = 10_000;

const files = ownerFiles(String(process.argv[2]));

async function openDatabase(): Promise<PGlite> {
  const [{ PGlite }, { vector }] = await Promise.all([
    import('@electric-sql/pglite'),
    import('@electric-sql/pglite-pgvector'),
  ]);
  // A first start that was killed leaves a folder that Postgres can neither open nor initialise.
  if (!existsSync(files.data)) writeFileSync(files.unfinished, '');
  if (existsSync(files.unfinished)) rmSync(files.data, { recursive: true, force: true });
  const db = await PGlite.create(files.data, { extensions: { vector } });
  rmSync(files.unfinished, { force: true });
  return db;
}

async function serve(): Promise<void> {
  // Not in the data folder, whose path may be longer than a socket's can be.
  const socketDir = mkdtempSync(join(tmpdir(), 'pxchat-kb-'));
  const removeSocket = (): void => rmSync(socketDir, { recursive: true, force: true });
  process.on('exit', removeSocket);
  writeFileSync(join(socketDir, 'pid'), String(process.pid));
  const { promise: unneeded, resolve: end } = Promise.withResolvers<unknown>();
  let opening: Promise<PGlite> | undefined;
  let clients = 0;
  const execute = async (statement: Buffer): Promise<Uint8Array> => {
    const db = await (opening ??= openDatabase().catch(crash));
    return db.runExclusive(() => db.execProtocolRaw(statement).catch(crash));
  };
  const server = createServer((socket) => {
    clients++;
    socket.on('close', () => --clients === 0 && end(null));
    serveClient(socket, execute).catch(() => socket.destroy());
  });
  server.listen(join(socketDir, '.s.PGSQL.5432'), () => {
    writeFileSync(`${files.address}.new`, socketDir);
    renameSync(`${files.address}.new`, files.address);
  });
  setTimeout(() => clients === 0 && end(null), FIRST_CLIENT_MS).unref();
  process.on('SIGTERM', end);

  await unneeded;
  server.close();
  rmSync(files.address, { force: true });
  removeSocket();
  await (await opening)?.close();
}

/** Postgres reports a bad statement in its reply. What it throws means that it cannot go on. */
function crash(error: unknown): never {
  console.error(error);
  process.exit(1);
}

const release = await acquireLock(files.lock, LOCK_WAIT_MS);
if (release) await serve().finally(release);
process.exit(0);
