// How commands talk to a data folder's supervisor: lines of JSON on a socket in that folder, which only its user can
// reach. An open connection is a command's claim on the stack, so it ends with the command however that ends.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, rmSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Message } from '@pxchat/contracts';
import type { Environment, Variables } from './environment';

export type Request =
  /** A command that `isReturning` lost its connection, and takes the stack as it finds it. */
  | { type: 'use'; environment: Environment; isReturning: boolean }
  /** `serve` or a maintenance command wants the data folder to itself. */
  | { type: 'yield'; mayInterrupt: boolean }
  | { type: 'rest' };

export type Reply =
  | { type: 'ready'; url: string; ignored: string[] }
  | { type: 'note'; message: Message }
  | { type: 'failed'; message: Message }
  /** The stack ends in favour of one with the command's settings. Its unfinished runs still need these keys. */
  | { type: 'replace'; keys: Variables };

const SOCKET = 'stack.sock';
const LONGEST_SOCKET_PATH = 100;

export function stackFiles(home: string): Record<'lock' | 'state' | 'socket' | 'log' | 'proxySecret', string> {
  return {
    lock: join(home, 'stack.lock'),
    state: join(home, 'stack.json'),
    socket: join(home, SOCKET),
    log: join(home, 'stack.log'),
    proxySecret: join(home, 'proxy-secret'),
  };
}

/** A socket's path has a limit that a deep folder exceeds. `use` opens it at once, so a relative path will do. */
function withSocketPath<Opened>(home: string, use: (path: string) => Opened): Opened {
  if (process.platform === 'win32')
    return use(`\\\\.\\pipe\\pxchat-${createHash('sha256').update(home).digest('hex')}`);
  const path = stackFiles(home).socket;
  if (Buffer.byteLength(path) <= LONGEST_SOCKET_PATH) return use(path);
  const before = process.cwd();
  process.chdir(home);
  try {
    return use(SOCKET);
  } finally {
    process.chdir(before);
  }
}

export class Channel<Sent, Received> {
  private readonly lines: AsyncIterator<string>;

  constructor(private readonly socket: Socket) {
    const reader = createInterface({ input: socket }).on('error', () => socket.destroy());
    socket.on('error', () => socket.destroy()).on('close', () => reader.close());
    this.lines = reader[Symbol.asyncIterator]();
  }

  get isOpen(): boolean {
    return this.socket.writable;
  }

  send(message: Sent): void {
    if (this.isOpen) this.socket.write(`${JSON.stringify(message)}\n`);
  }

  /** null once the other side has gone. */
  async receive(): Promise<Received | null> {
    try {
      const { done, value } = await this.lines.next();
      return done ? null : (JSON.parse(value) as Received);
    } catch {
      return null;
    }
  }

  close(): void {
    this.socket.destroySoon();
  }
}

/** null if no supervisor listens. */
export async function callSupervisor(home: string): Promise<Channel<Request, Reply> | null> {
  const socket = withSocketPath(home, (path) => connect(path));
  try {
    await once(socket, 'connect');
    return new Channel(socket);
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (['ENOENT', 'ECONNREFUSED', 'ECONNRESET', 'EAGAIN'].includes(code)) return null;
    throw error;
  }
}

/** Only the holder of the folder's lock may listen. */
export async function listenForCommands(
  home: string,
  greet: (command: Channel<Reply, Request>) => void,
): Promise<void> {
  const { socket } = stackFiles(home);
  rmSync(socket, { force: true });
  const server = createServer((connection) => greet(new Channel(connection)));
  await once(
    withSocketPath(home, (path) => server.listen(path)),
    'listening',
  );
  if (process.platform !== 'win32') chmodSync(socket, 0o600);
}
