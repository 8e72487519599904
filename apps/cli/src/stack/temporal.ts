import { existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LOOPBACK } from '@pxchat/config';
import { type Message, say } from '@pxchat/contracts';
import { loaderOf } from './loader';

const RETENTION_DAYS = 365;
/** A larger database would slow every start if it were read whole. */
const MOST_CHECKED_BYTES = 64 * 1024 * 1024;
const LARGE_PROGRAM_BYTES = 256 * 1024 * 1024;

/** Temporal's dev server on a data folder. The eval store is the record, so this database may be lost. */
export class EmbeddedTemporal {
  private readonly folder: string;
  private readonly database: string;
  /** Exists once the database is set up. One without it was cut off while it was being made. */
  private readonly marker: string;

  constructor(
    home: string,
    private readonly ports: Record<'temporal' | 'temporalHttp' | 'console', number>,
  ) {
    this.folder = join(home, 'temporal');
    this.database = join(this.folder, 'temporal.db');
    this.marker = join(this.folder, 'ready');
  }

  get variables(): Record<string, string> {
    return {
      TEMPORAL_ADDRESS: `${LOOPBACK}:${this.ports.temporal}`,
      TEMPORAL_NAMESPACE: 'default',
      TEMPORAL_API_KEY: '',
      TEMPORAL_TLS: '',
      TEMPORAL_UI_URL: `http://${LOOPBACK}:${this.ports.console}`,
    };
  }

  /**
   * Temporal hashes its own program file at every start, and conda-forge's has 590 MB. Started through its loader,
   * it hashes that instead. A small file may be a version manager's shim, which must find itself.
   */
  command(cli: string): [program: string, args: string[]] {
    const loader = statSync(cli).size > LARGE_PROGRAM_BYTES ? loaderOf(cli) : undefined;
    return loader ? [loader, [cli, ...this.args]] : [cli, this.args];
  }

  private get args(): string[] {
    return [
      ...['server', 'start-dev', '--log-level=error', '--disable-config-file', '--disable-config-env'],
      `--db-filename=${this.database}`,
      ...['--sqlite-pragma=journal_mode=WAL', '--sqlite-pragma=synchronous=NORMAL'],
      ...[`--ip=${LOOPBACK}`, `--port=${this.ports.temporal}`, `--http-port=${this.ports.temporalHttp}`],
      ...[`--ui-ip=${LOOPBACK}`, `--ui-port=${this.ports.console}`],
    ];
  }

  /** Clears the way if the database is unusable, and says so. */
  prepare(): Message | undefined {
    const wasSetUp = existsSync(this.marker);
    const isThere = existsSync(this.database);
    if (wasSetUp && isThere && this.isSound()) return undefined;
    const aside = `${this.folder}.damaged`;
    if (wasSetUp && isThere) {
      rmSync(aside, { recursive: true, force: true });
      renameSync(this.folder, aside);
    }
    rmSync(this.folder, { recursive: true, force: true });
    mkdirSync(this.folder, { mode: 0o700 });
    if (!wasSetUp) return undefined;
    const { en, ja } = isThere
      ? say(`was damaged and has been moved to ${aside}`, `が壊れていたため ${aside} に移動しました`)
      : say('was missing', 'が見つかりませんでした');
    return say(
      `Temporal’s database ${en}. No result is lost: unfinished runs and schedules are rebuilt in a new one.`,
      `Temporal のデータベース${ja}。結果は失われていません。未完了のランとスケジュールは再構築されます。`,
    );
  }

  /** The dev server keeps histories for a day, and has no flag for that. */
  async setUp(): Promise<void> {
    if (existsSync(this.marker)) return;
    const body = JSON.stringify({ config: { workflowExecutionRetentionTtl: `${RETENTION_DAYS * 86_400}s` } });
    while (!(await this.ask('update', { method: 'POST', body }))) await sleep(100);
    writeFileSync(this.marker, '');
  }

  /** Whether a workflow runs, such as an indexing or a webhook's call. */
  async hasWork(): Promise<boolean> {
    const query = new URLSearchParams({ query: 'ExecutionStatus = "Running"' });
    return Number((await this.ask<{ count?: string }>(`workflow-count?${query}`))?.count) > 0;
  }

  private async ask<Body>(path: string, request?: RequestInit): Promise<Body | null> {
    const url = `http://${LOOPBACK}:${this.ports.temporalHttp}/api/v1/namespaces/default/${path}`;
    return fetch(url, { ...request, signal: AbortSignal.timeout(5000) })
      .then(async (response) => (response.ok ? ((await response.json()) as Body) : null))
      .catch(() => null);
  }

  private isSound(): boolean {
    const { DatabaseSync } = process.getBuiltinModule('node:sqlite');
    try {
      const database = new DatabaseSync(this.database);
      try {
        database.exec('PRAGMA busy_timeout = 5000; SELECT count(*) FROM namespaces');
        if (statSync(this.database).size > MOST_CHECKED_BYTES) return true;
        return database.prepare('PRAGMA quick_check(1)').get()?.quick_check === 'ok';
      } finally {
        database.close();
      }
    } catch (error) {
      // A full disk or a missing permission is no reason to set it aside.
      if (/malformed|not a database|no such table/.test(String(error))) return false;
      throw error;
    }
  }
}
