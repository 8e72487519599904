import { spawn } from 'node:child_process';
import { closeSync, mkdirSync, openSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const START_MS = 60_000;
const RETRY_MS = 50;
/** How a connection fails when there is no owner, or one that is just ending. */
const NO_OWNER = /ENOENT|ECONNREFUSED|ECONNRESET|EPIPE|Connection terminated/;

export function ownerFiles(dataDir: string): Record<'data' | 'lock' | 'address' | 'log' | 'unfinished', string> {
  return {
    data: join(dataDir, 'postgres'),
    lock: join(dataDir, 'lock'),
    address: join(dataDir, 'address'),
    log: join(dataDir, 'owner.log'),
    unfinished: join(dataDir, 'unfinished'),
  };
}

/** Calls `connect` with the folder of the owner's socket, after starting an owner if there is none. */
export async function reachOwner<T>(dataDir: string, connect: (socketDir: string) => Promise<T>): Promise<T> {
  const deadline = Date.now() + START_MS;
  let started: StartedOwner | undefined;
  for (;;) {
    try {
      return await connect(await readFile(ownerFiles(dataDir).address, 'utf8'));
    } catch (error) {
      if (!NO_OWNER.test(String(error)) || Date.now() > deadline) throw error;
    }
    if (started?.failure) throw started.failure;
    if (!started?.isRunning) started = startOwner(dataDir);
    await sleep(RETRY_MS);
  }
}

interface StartedOwner {
  isRunning: boolean;
  failure?: Error;
}

/** Several processes may do this at once: all owners but one find the lock taken, and leave. */
function startOwner(dataDir: string): StartedOwner {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const script = join(process.env.PXCHAT_ROOT ?? '.', 'dist', 'threads', 'knowledge-owner.js');
  const log = openSync(ownerFiles(dataDir).log, 'a');
  // Detached, because it serves other processes too and must not end with this one's Ctrl-C.
  const child = spawn(process.execPath, [script, dataDir], { detached: true, stdio: ['ignore', log, log] });
  closeSync(log);
  const started: StartedOwner = { isRunning: true };
  child.on('error', (error) => (started.failure = error));
  child.on('exit', (code, signal) => {
    started.isRunning = false;
    if (code !== 0) started.failure = new Error(`its process ended with ${signal ?? `code ${code}`}`);
  });
  child.unref();
  return started;
}
