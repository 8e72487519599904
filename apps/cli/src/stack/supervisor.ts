import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Config, stopRequested } from '@pxchat/config';
import { type Message, Refusal, say } from '@pxchat/contracts';
import { type Channel, listenForCommands, type Reply, type Request, stackFiles } from './control';
import { currentEnvironment, type Environment, STORE_SETTINGS, unmet, type Variables } from './environment';
import type { Stack } from './stack';

type Command = Channel<Reply, Request>;

/** Long enough for a script's next command, and for a finished run's webhook to be taken up. */
const LINGER_MS = 5000;
const TICK_MS = 1000;
const WAITING = say(
  'Waiting for other work on this data folder to finish…',
  'このデータフォルダーの他の処理が終わるのを待っています…',
);

/** Owns a data folder's stack, under its lock: hands it to commands, and decides when it ends. */
export class Supervisor {
  private readonly environment = currentEnvironment();
  /** The commands that use the stack. A resting one only waits for a run, and would find the next stack. */
  private readonly claims = new Map<Command, 'working' | 'resting'>();
  private readonly ending = Promise.withResolvers<undefined>();
  private readonly starting = Promise.withResolvers<Message | undefined>();
  private isEnding = false;
  private neededAt = Date.now();
  private told = 0;

  /** `serve` runs until it is stopped. A stack that a command started ends when nothing needs it. */
  constructor(
    private readonly config: Config,
    private readonly stack: Stack,
    private readonly kind: 'serve' | 'self-started',
  ) {}

  /** Resolves once everything has stopped. `onReady` runs alongside, when the stack is up. */
  async run(onReady?: () => Promise<void>): Promise<void> {
    const files = stackFiles(this.config.home);
    void stopRequested().then(() => this.end());
    process.on('SIGHUP', () => this.end());
    writeFileSync(files.state, JSON.stringify({ pid: process.pid, kind: this.kind }));
    await listenForCommands(this.config.home, (command) => void this.greet(command));
    const live = async (): Promise<void> => {
      await this.stack.start();
      this.starting.resolve(undefined);
      await Promise.all([onReady?.(), this.kind === 'self-started' && this.endWhenIdle(), this.stack.failed]);
    };
    try {
      await Promise.race([live(), this.ending.promise]);
    } catch (error) {
      await this.tellOfFailure(error instanceof Refusal ? error.text : say(String(error), String(error)));
      throw error;
    } finally {
      this.end();
      await this.stack.stop();
      if (this.ownsFolder()) for (const path of [files.state, files.socket]) rmSync(path, { force: true });
    }
  }

  private end(): void {
    this.isEnding = true;
    this.ending.resolve(undefined);
  }

  /** False once the folder has been deleted, when another supervisor may have made it anew. */
  private ownsFolder(): boolean {
    try {
      return (
        (JSON.parse(readFileSync(stackFiles(this.config.home).state, 'utf8')) as { pid: number }).pid === process.pid
      );
    } catch {
      return false;
    }
  }

  /** The command that started this supervisor may not have connected yet. */
  private async tellOfFailure(message: Message): Promise<void> {
    this.starting.resolve(message);
    const deadline = Date.now() + (this.kind === 'serve' ? 0 : LINGER_MS);
    do await sleep(20);
    while (this.told === 0 && Date.now() < deadline);
    this.end();
  }

  private async endWhenIdle(): Promise<void> {
    this.neededAt = Date.now();
    while (this.ownsFolder()) {
      await sleep(TICK_MS);
      if (this.claims.size > 0 || (await this.stack.isBusy())) this.neededAt = Date.now();
      if (this.claims.size === 0 && Date.now() - this.neededAt >= LINGER_MS) break;
    }
    this.end();
  }

  /** A command that gets no answer waits until this process has gone, and then starts the next supervisor. */
  private async greet(command: Command): Promise<void> {
    const first = await command.receive();
    if (this.isEnding) return;
    if (first?.type === 'yield') void this.makeWay(command, first.mayInterrupt);
    if (first?.type === 'use') void this.admit(command, first.environment, first.isReturning);
    while (await command.receive()) if (this.claims.has(command)) this.claims.set(command, 'resting');
    this.claims.delete(command);
    this.neededAt = Date.now();
  }

  private async makeWay(command: Command, mayInterrupt: boolean): Promise<void> {
    if (this.kind === 'self-started') {
      await this.starting.promise;
      if (await this.untilFree(command, mayInterrupt)) this.end();
      return;
    }
    const [{ home }, { url }] = [this.config, this.stack];
    const message = say(
      `"pxeval serve" is already running on ${home}, at ${url} (process ${process.pid}). Stop it first, or set PXCHAT_HOME to another folder.`,
      `${home} では "pxeval serve" が実行中です（${url}、プロセス ${process.pid}）。先に停止するか、PXCHAT_HOME に別のフォルダーを指定してください。`,
    );
    command.send({ type: 'failed', message });
  }

  private async admit(command: Command, wanted: Environment, isReturning: boolean): Promise<void> {
    const { settings, keys } = this.environment;
    const missed = isReturning ? [] : unmet(wanted.settings, settings);
    const isAdaptable = this.kind === 'self-started';
    if (missed.length === 0 || !isAdaptable) this.claims.set(command, 'working');
    const failure = await this.starting.promise;
    this.told += 1;
    if (failure) return command.send({ type: 'failed', message: failure });

    if (isAdaptable && missed.length > 0) {
      // Runs cannot go on in a stack that has another store.
      const mayInterrupt = !missed.some((name) => STORE_SETTINGS.includes(name));
      if (!(await this.untilFree(command, mayInterrupt))) return;
      const wasBusy = this.stack.isBusy();
      this.isEnding = true;
      command.send({ type: 'replace', keys: (await wasBusy) ? keys : {} });
      return this.end();
    }
    if (isAdaptable) {
      const isStale = wanted.build !== this.environment.build || unmet(settings, wanted.settings).length > 0;
      if (isStale && !isReturning && (await this.isFree(command, false))) return this.end();
      await this.adoptKeys(command, wanted.keys);
    }
    if (this.isEnding) return;
    if (isAdaptable) for (const message of this.stack.notes.splice(0)) command.send({ type: 'note', message });
    command.send({ type: 'ready', url: this.stack.url, ignored: [...missed, ...unmet(wanted.keys, keys)] });
  }

  /** An earlier command's keys stay for as long as other work may need them. */
  private async adoptKeys(command: Command, wanted: Variables): Promise<void> {
    const { keys } = this.environment;
    const surplus = Object.keys(keys).filter((name) => !(name in wanted));
    const dropped = surplus.length > 0 && (await this.isFree(command, false)) ? surplus : [];
    if (dropped.length === 0 && unmet(wanted, keys).length === 0) return;
    for (const name of dropped) Reflect.deleteProperty(keys, name);
    Object.assign(keys, wanted);
    this.stack.setKeys({ ...Object.fromEntries(dropped.map((name) => [name, null])), ...wanted });
  }

  /** Whether ending the stack now would disturb nothing but `asker`. */
  private async isFree(asker: Command, mayInterrupt: boolean): Promise<boolean> {
    if (!mayInterrupt && (await this.stack.isBusy())) return false;
    return [...this.claims].every(([command, state]) => command === asker || (mayInterrupt && state === 'resting'));
  }

  /** False if the asker left first. */
  private async untilFree(asker: Command, mayInterrupt: boolean): Promise<boolean> {
    for (let tries = 0; asker.isOpen; tries++) {
      if (await this.isFree(asker, mayInterrupt)) return true;
      if (tries === 4) asker.send({ type: 'note', message: WAITING });
      await sleep(250);
    }
    return false;
  }
}
