import { type ChildProcess, fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { freePort, heapFlags } from '@pxchat/config';
import { Rest } from './rest';

/** A name that begins with `api` or `worker` is one more of that kind. */
export type Part = 'temporal' | `api${string}` | `worker${string}`;

/** Temporal, the built API and the built worker on a new data folder, as processes that a test can kill one by one. */
export class Stack {
  readonly home = mkdtempSync(join(tmpdir(), 'pxchat-test-'));
  readonly env: NodeJS.ProcessEnv;
  private readonly running = new Map<Part, ChildProcess>();
  private readonly ports = new Map<Part, number>();

  constructor(env: NodeJS.ProcessEnv, temporalPort: number) {
    this.ports.set('temporal', temporalPort);
    this.env = {
      ...process.env,
      PXCHAT_ROOT: resolve('.'),
      PXCHAT_HOME: this.home,
      TEMPORAL_ADDRESS: `127.0.0.1:${temporalPort}`,
      ...env,
    };
  }

  /** The first API, as the admin. */
  get api(): Rest {
    return this.rest('api');
  }

  rest(part: Part): Rest {
    return new Rest(`http://127.0.0.1:${this.ports.get(part)}`, readFileSync(join(this.home, 'local-key'), 'utf8'));
  }

  /** What every process has written so far. */
  log(): string {
    return readFileSync(join(this.home, 'stack.log'), 'utf8');
  }

  /** Resolves once any API among them listens. A part keeps its port when it starts again. */
  async start(...parts: Part[]): Promise<void> {
    await Promise.all(parts.map((part) => this.startOne(part)));
  }

  signal(part: Part, signal: NodeJS.Signals): void {
    this.running.get(part)?.kill(signal);
  }

  /** As `kill -9`. */
  async kill(...parts: Part[]): Promise<void> {
    const children = parts.flatMap((part) => this.running.get(part) ?? []);
    await Promise.all(children.filter((child) => child.kill('SIGKILL')).map((child) => once(child, 'exit')));
  }

  async close(): Promise<void> {
    await this.kill(...this.running.keys());
    rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
  }

  private async startOne(part: Part): Promise<void> {
    const port = this.ports.get(part) ?? (await freePort());
    this.ports.set(part, port);
    const log = openSync(join(this.home, 'stack.log'), 'a');
    const options = { cwd: this.home, env: { ...this.env, PXCHAT_PORT: String(port) } };
    const program = part.startsWith('api') ? 'api' : 'worker';
    const temporal = [
      'server',
      'start-dev',
      '--headless',
      '--log-level=error',
      `--port=${port}`,
      '--db-filename=temporal.db',
    ];
    const child =
      part === 'temporal'
        ? spawn(process.env.TEMPORAL_CLI_PATH ?? 'temporal', temporal, { ...options, stdio: ['ignore', log, log] })
        : fork(resolve('dist', program, 'main.js'), {
            ...options,
            execArgv: heapFlags(program),
            stdio: ['ignore', log, log, 'ipc'],
          });
    this.running.set(part, child);
    child.once('exit', () => this.running.delete(part));
    if (program !== 'api') return;
    const [report] = (await Promise.race([once(child, 'message'), once(child, 'exit')])) as [
      { type?: string; message?: string } | null,
    ];
    if (report?.type !== 'ready') throw new Error(report?.message ?? this.log());
  }
}

/** Tests that start no run can leave out Temporal and the worker. */
export async function startStack({
  env = {},
  parts = ['temporal', 'api', 'worker'],
}: { env?: NodeJS.ProcessEnv; parts?: Part[] } = {}): Promise<Stack> {
  const stack = new Stack(env, await freePort());
  await stack.start(...parts).catch(async (error: unknown) => {
    await stack.close();
    throw error;
  });
  return stack;
}
