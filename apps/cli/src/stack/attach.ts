import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Config, isDiskFull, prepareHome, readConfig } from '@pxchat/config';
import { Refusal, say } from '@pxchat/contracts';
import type { Cli } from '../cli';
import type { Connection } from '../connection';
import { blocked } from '../errors';
import { callSupervisor, type Channel, type Reply, type Request, stackFiles } from './control';
import { currentEnvironment } from './environment';

const POLL_MS = 10;
const SAY_WAITING_AFTER_MS = 10_000;

async function failedStart(home: string): Promise<Refusal> {
  const { log } = stackFiles(home);
  return (await isDiskFull(home))
    ? blocked(
        `The disk of ${home} is full. Free some space.`,
        `${home} のディスクに空きがありません。空きを作ってください。`,
      )
    : blocked(
        `The local stack did not start. See ${log}.`,
        `ローカル環境を起動できません。${log} を確認してください。`,
      );
}

/** A command's claim on its data folder's stack. */
class LocalConnection implements Connection {
  readonly isLocal = true;
  baseUrl = '';
  private channel: Channel<Request, Reply> | null = null;
  private ignoredKeys: string[] = [];

  constructor(
    private readonly cli: Cli,
    private readonly config: Config,
    private readonly givenToken: string | undefined,
  ) {}

  get token(): string {
    return this.givenToken ?? readFileSync(this.config.localKeyPath, 'utf8');
  }

  rest(): void {
    this.channel?.send({ type: 'rest' });
  }

  async recover(): Promise<void> {
    if (this.channel?.isOpen) return;
    await this.claim(true);
    this.rest();
  }

  close(): void {
    this.channel?.close();
    // A shell often holds keys for other purposes, so these are worth a word only when something went wrong.
    if (Number(process.exitCode) > 1) this.warn(this.ignoredKeys);
  }

  /** Several commands may start a supervisor at once. All but one find the lock taken, and leave. */
  async claim(isReturning: boolean): Promise<void> {
    const { home } = this.config;
    let started: ChildProcess | undefined;
    let [waitingSince, startedAt] = [Date.now(), 0];
    for (; ; await sleep(POLL_MS)) {
      this.channel = await callSupervisor(home);
      if (this.channel) {
        if (await this.ask(this.channel, isReturning)) return;
        [waitingSince, startedAt] = [Date.now(), 0];
      } else if (started?.exitCode) {
        throw await failedStart(home);
      } else if (!started || ((started.exitCode ?? started.signalCode) !== null && Date.now() - startedAt > 1000)) {
        [started, startedAt] = [await this.startSupervisor(), Date.now()];
      } else if (Date.now() - waitingSince > SAY_WAITING_AFTER_MS) {
        waitingSince = Infinity;
        this.cli.note(say(`Waiting for ${home} to be free…`, `${home} が空くのを待っています…`));
      }
    }
  }

  /** Whether the stack is there to use. If not, it has ended. */
  private async ask(channel: Channel<Request, Reply>, isReturning: boolean): Promise<boolean> {
    const environment = currentEnvironment();
    channel.send({ type: 'use', environment, isReturning });
    for (let reply; (reply = await channel.receive());) {
      if (reply.type === 'note') this.cli.note(reply.message);
      if (reply.type === 'replace') Object.assign(process.env, reply.keys, environment.keys);
      if (reply.type === 'failed') {
        channel.close();
        throw new Refusal('unavailable', reply.message);
      }
      if (reply.type !== 'ready') continue;
      this.baseUrl = reply.url;
      this.ignoredKeys = reply.ignored.filter((name) => name in environment.keys);
      this.warn(reply.ignored.filter((name) => name in environment.settings));
      return true;
    }
    return false;
  }

  private async startSupervisor(): Promise<ChildProcess> {
    const { root, temporalCli } = this.cli.launcher;
    // Obtained here, where the user sees how that goes.
    const tools = process.env.TEMPORAL_ADDRESS ? {} : { TEMPORAL_CLI_PATH: await temporalCli() };
    const log = openSync(stackFiles(this.config.home).log, 'a', 0o600);
    const supervisor = spawn(process.execPath, [join(root, 'bin', 'pxeval.js'), 'supervise'], {
      env: { ...process.env, ...tools },
      detached: true,
      windowsHide: true,
      stdio: ['ignore', log, log],
    });
    closeSync(log);
    supervisor.unref();
    // Node loads `fetch` on first use, and there is time for that while the stack starts.
    void fetch('data:,');
    return supervisor;
  }

  private warn(ignored: string[]): void {
    if (ignored.length === 0) return;
    const names = ignored.join(', ');
    this.cli.note(
      say(
        `The server on this data folder was started without your value of ${names}. Start "pxeval serve" again to apply it.`,
        `このデータフォルダーのサーバーには、指定された ${names} が反映されていません。"pxeval serve" を再起動してください。`,
      ),
    );
  }
}

/** Connects to the stack of the data folder, after starting one if there is none. */
export async function attach(cli: Cli, token?: string): Promise<Connection> {
  const config = readConfig();
  prepareHome(config);
  const connection = new LocalConnection(cli, config, token);
  await connection.claim(false);
  return connection;
}
