import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';

export const LOOPBACK = '127.0.0.1';

/** Below the ports that systems hand out: any connection could take one of those before a child process listens on it. */
const RANGE = [20_000, 32_768] as const;

const given = new Set<number>();

async function isFree(port: number): Promise<boolean> {
  const server = createServer().listen(port, LOOPBACK);
  try {
    await once(server, 'listening');
  } catch (error) {
    if (['EADDRINUSE', 'EACCES'].includes(String((error as NodeJS.ErrnoException).code))) return false;
    throw error;
  }
  await once(server.close(), 'close');
  return true;
}

/** A port for a child process, another each time: the preferred one where that is free. */
export async function freePort(preferred = randomInt(...RANGE)): Promise<number> {
  if (given.has(preferred)) return freePort();
  given.add(preferred);
  return (await isFree(preferred)) ? preferred : freePort();
}
