import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { until } from './waiting';

export interface Finished {
  /** null if a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface CommandOptions {
  env?: NodeJS.ProcessEnv;
  input?: string;
}

/** A `pxeval` that is running. Its output grows as it arrives. */
export class RunningCommand {
  stdout = '';
  stderr = '';
  readonly finished: Promise<Finished>;

  constructor(readonly child: ChildProcessWithoutNullStreams) {
    child.stdout.setEncoding('utf8').on('data', (text: string) => (this.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text: string) => (this.stderr += text));
    this.finished = once(child, 'close').then(([code]) => ({ code, stdout: this.stdout, stderr: this.stderr }));
  }

  /** Waits until either stream holds a match. */
  printed(pattern: RegExp): Promise<RegExpExecArray> {
    return until(() => {
      const match = pattern.exec(this.stdout + this.stderr);
      if (!match && this.child.exitCode !== null) throw new Error(`It ended without ${pattern}:\n${this.stderr}`);
      return match;
    });
  }

  stop(signal: NodeJS.Signals = 'SIGINT'): Promise<Finished> {
    this.child.kill(signal);
    return this.finished;
  }
}

export function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // An orphan that has ended stays in the process table until something collects it.
    return !existsSync('/proc/self') || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** A user's terminal in an empty folder, which runs the real `pxeval`. */
export class Terminal {
  readonly folder = mkdtempSync(join(tmpdir(), 'pxchat-cli-'));
  readonly home = join(this.folder, '.pxchat');
  readonly env: NodeJS.ProcessEnv;
  private readonly started: RunningCommand[] = [];

  /** With a `server`, such as `stack.api`, commands use it. Without one they start a stack of their own. */
  constructor({ server, env }: { server?: { url: string; token: string }; env?: NodeJS.ProcessEnv } = {}) {
    this.env = {
      ...process.env,
      LC_ALL: 'C.UTF-8',
      PXCHAT_HOME: this.home,
      XDG_CONFIG_HOME: join(this.folder, '.config'),
      PXCHAT_EVALS_BASE_URL: server?.url,
      PXCHAT_API_KEY: server?.token,
      ...env,
    };
  }

  /** Writes a file into the folder and returns its name. */
  write(name: string, content: string | Uint8Array): string {
    writeFileSync(join(this.folder, name), content);
    return name;
  }

  read(name: string): string {
    return readFileSync(join(this.folder, name), 'utf8');
  }

  /** A string is split at its spaces. */
  start(line: string | string[], { env, input }: CommandOptions = {}): RunningCommand {
    const child = spawn(process.execPath, [resolve('bin/pxeval.js'), ...words(line)], {
      cwd: this.folder,
      env: { ...this.env, ...env },
    });
    child.stdin.on('error', () => undefined).end(input);
    const command = new RunningCommand(child);
    this.started.push(command);
    return command;
  }

  run(line: string | string[], options?: CommandOptions): Promise<Finished> {
    return this.start(line, options).finished;
  }

  /** Runs a command with `--json` and parses its output. It throws unless the exit code is `code`. */
  async json<Value>(line: string | string[], options: CommandOptions & { code?: number } = {}): Promise<Value> {
    const { code, stdout, stderr } = await this.run([...words(line), '--json'], options);
    if (code !== (options.code ?? 0)) throw new Error(`"${words(line).join(' ')}" exited ${code}:\n${stderr}${stdout}`);
    return JSON.parse(stdout) as Value;
  }

  /** The process id of the data folder's supervisor, while there is one. */
  supervisor(): number | undefined {
    try {
      const { pid } = JSON.parse(readFileSync(join(this.home, 'stack.json'), 'utf8')) as { pid: number };
      return isAlive(pid) ? pid : undefined;
    } catch {
      return undefined;
    }
  }

  /** Ends whatever was started from here, and removes the folder. */
  async close(): Promise<void> {
    await Promise.all(this.started.map((command) => command.stop('SIGKILL')));
    const pid = this.supervisor();
    if (pid) process.kill(pid, 'SIGKILL');
    await until(() => !this.supervisor());
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 10 });
  }
}

function words(line: string | string[]): string[] {
  return typeof line === 'string' ? line.split(' ') : line;
}
