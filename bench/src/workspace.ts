import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '@pxchat/config';
import { type ModelServer, Rest, type RunningCommand, startModelServer, Terminal, until } from '@pxchat/testing';
import { timeCommand, type Usage } from './measure';

/** A data folder with a scripted agent and judge as its defaults, used as a person at a terminal would. */
export class Workspace {
  private readonly terminal = new Terminal();
  private server: RunningCommand | undefined;
  private suites = 0;

  private constructor(readonly model: ModelServer) {}

  static async use(work: (workspace: Workspace, scratch: string) => Promise<void>): Promise<void> {
    const workspace = new Workspace(await startModelServer());
    const scratch = mkdtempSync(join(tmpdir(), 'pxchat-bench-'));
    try {
      await (await workspace.serve()).useModels(workspace.model.url);
      await workspace.stop();
      await work(workspace, scratch);
    } finally {
      await Promise.all([workspace.terminal.close(), workspace.model.close()]);
      rmSync(scratch, { recursive: true, force: true });
    }
  }

  /** Times one command, whose gate may fail. A stack that the command starts counts toward its memory. */
  command(line: string): Promise<Usage> {
    const { folder: cwd, env } = this.terminal;
    return timeCommand([process.execPath, packagePath('bin', 'pxeval.js'), ...line.split(' ')], { cwd, env }, [0, 1]);
  }

  /** Imports a file into a new suite and runs it. */
  run(file: string, concurrency: number): Promise<Usage> {
    return this.command(`run --suite bench-${++this.suites} --file ${file} --concurrency ${concurrency}`);
  }

  async serve(): Promise<Rest> {
    this.server = this.terminal.start('serve --port 0 --no-chat --json');
    await this.server.printed(/}\n/);
    const { origin } = new URL((JSON.parse(this.server.stdout) as { url: string }).url);
    const api = new Rest(origin, readFileSync(join(this.terminal.home, 'local-key'), 'utf8'));
    await api.get('/readiness');
    return api;
  }

  /** Ends the stack, so that the next command starts cold. */
  async stop(): Promise<void> {
    await this.server?.stop();
    const supervisor = this.terminal.supervisor();
    if (supervisor) process.kill(supervisor);
    await until(() => !this.terminal.supervisor());
  }
}
