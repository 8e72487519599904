import { randomBytes } from 'node:crypto';
import { existsSync, openSync, readFileSync, renameSync, statSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { createClient, read } from '@pxchat/client';
import { type Config, freePort, heapFlags, LOOPBACK } from '@pxchat/config';
import { type Message, Refusal, say } from '@pxchat/contracts';
import type { Launcher } from '../launcher';
import { Child } from './child';
import { stackFiles } from './control';
import { EmbeddedTemporal } from './temporal';

const MOST_LOG_BYTES = 20 * 1024 * 1024;
const CHAT_PORT = 3001;

export interface StackPlan {
  host: string;
  /** 0 is any free port. */
  port: number;
  worker: boolean;
  chat: boolean;
  logsToStdout: boolean;
}

/** The processes of one data folder: Temporal unless `TEMPORAL_ADDRESS` names another, the API, a worker, the chat. */
export class Stack {
  url = '';
  /** What the user should know of how the start went. */
  readonly notes: Message[] = [];
  /** Rejects when a process cannot be kept alive. */
  readonly failed: Promise<never>;
  readonly env = { ...process.env };
  private readonly failure = Promise.withResolvers<never>();
  private readonly files: ReturnType<typeof stackFiles>;
  private readonly output: number;
  private readonly programs: Child[] = [];
  private temporal: { server: EmbeddedTemporal; child: Child } | undefined;
  private isStopping = false;

  constructor(
    private readonly launcher: Launcher,
    private readonly config: Config,
    private readonly plan: StackPlan,
  ) {
    this.failed = this.failure.promise;
    this.failed.catch(() => undefined);
    this.files = stackFiles(config.home);
    const { log } = this.files;
    if ((statSync(log, { throwIfNoEntry: false })?.size ?? 0) > MOST_LOG_BYTES) renameSync(log, `${log}.1`);
    this.output = plan.logsToStdout ? process.stdout.fd : openSync(log, 'a', 0o600);
  }

  /** Starts everything at once, since each waits for what it needs. Resolves when the API and the chat listen. */
  async start(): Promise<void> {
    const { host, port, worker, chat } = this.plan;
    const { env } = this;
    const temporalCli = env.TEMPORAL_ADDRESS ? undefined : await this.launcher.temporalCli();
    const apiPort = port || (await freePort());
    const prefersUsualPort = chat && port !== CHAT_PORT && port !== 0;
    const chatPort = Number(env.PXCHAT_CHAT_PORT) || (await freePort(prefersUsualPort ? CHAT_PORT : undefined));
    const ports = { temporal: await freePort(), temporalHttp: await freePort(), console: await freePort() };
    if (this.isStopping) return;
    this.url = urlOf(host, apiPort);
    Object.assign(env, { PXCHAT_HOST: host, PXCHAT_PORT: String(apiPort), PXCHAT_EVALS_BASE_URL: this.url });
    env.PXCHAT_PROXY_SECRET ||= this.proxySecret();
    if (chat) {
      env.PXCHAT_CHAT_PORT = String(chatPort);
      env.PXCHAT_CHAT_URL ||= urlOf(env.PXCHAT_CHAT_HOST || LOOPBACK, chatPort);
    }
    const server = new EmbeddedTemporal(this.config.home, ports);
    if (temporalCli) Object.assign(env, server.variables);
    const listening = [this.startProgram('api')];
    if (worker) this.startProgram('worker');
    if (chat) listening.push(this.startProgram('chat'));
    // Last, since its database is checked first and it starts the fastest.
    if (temporalCli) this.startTemporal(temporalCli, server);
    await Promise.race([Promise.all(listening.map(({ ready }) => ready)), this.failed]);
    await Promise.race([this.temporal?.server.setUp(), this.failed]);
  }

  /** null removes a variable. */
  setKeys(keys: Record<string, string | null>): void {
    for (const [name, value] of Object.entries(keys)) this.env[name] = value ?? undefined;
    for (const program of this.programs) program.send({ type: 'keys', keys });
  }

  /** Whether a run or another workflow is under way. Where the API does not answer, there may be one. */
  async isBusy(): Promise<boolean> {
    try {
      const api = createClient({ baseUrl: this.url, token: readFileSync(this.config.localKeyPath, 'utf8') });
      const { total } = await read(
        api.GET('/api/runs', { params: { query: { status: ['queued', 'running'], limit: 1 } } }),
      );
      return total > 0 || Boolean(await this.temporal?.server.hasWork());
    } catch (error) {
      return error instanceof TypeError;
    }
  }

  async stop(): Promise<void> {
    this.isStopping = true;
    await Promise.all(this.programs.map((program) => program.stop()));
    await this.temporal?.child.stop();
  }

  log(msg: string): void {
    const line = { level: 30, time: Date.now(), pid: process.pid, name: 'supervisor', msg };
    try {
      writeSync(this.output, `${JSON.stringify(line)}\n`);
    } catch {
      // A full disk must not stop the supervisor.
    }
  }

  private startTemporal(cli: string, server: EmbeddedTemporal): void {
    const child = this.keep('temporal', () => {
      const note = server.prepare();
      if (note) this.notes.push(note);
      if (note) this.log(note.en);
      return this.launcher.spawnTied(...server.command(cli), { output: this.output });
    });
    this.temporal = { server, child };
  }

  private startProgram(name: 'api' | 'worker' | 'chat'): Child {
    const script = join(this.launcher.root, 'dist', name, 'main.js');
    const child = this.keep(name, () =>
      this.launcher.spawnTied(process.execPath, [...heapFlags(name), script], {
        env: this.env,
        output: this.output,
        ipc: true,
      }),
    );
    this.programs.push(child);
    return child;
  }

  private keep(name: string, start: () => ReturnType<Launcher['spawnTied']>): Child {
    const log = this.plan.logsToStdout ? 'stdout' : this.files.log;
    const unexplained = say(
      `The ${name} process keeps ending. The cause is in ${log}.`,
      `${name} プロセスが終了を繰り返しています。原因は ${log} にあります。`,
    );
    return new Child({
      name,
      start,
      log: (event) => this.log(event),
      giveUp: (cause) => this.failure.reject(new Refusal('unavailable', cause ? say(cause, cause) : unexplained)),
    });
  }

  /** Kept in the data folder, where `pxeval chat` finds it. */
  private proxySecret(): string {
    const path = this.files.proxySecret;
    const kept = existsSync(path) ? readFileSync(path, 'utf8') : '';
    const secret = kept || randomBytes(32).toString('base64url');
    if (!kept) writeFileSync(path, secret, { mode: 0o600 });
    return secret;
  }
}

/** Where this machine reaches a server that listens on `host`. */
function urlOf(host: string, port: number): string {
  const reachable = ['0.0.0.0', '::'].includes(host) ? LOOPBACK : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${port}`;
}
