import { AsyncLocalStorage } from 'node:async_hooks';
import type { Config } from '@pxchat/config';
import Sqlite from 'better-sqlite3';
import pLimit from 'p-limit';
import retry from 'p-retry';
import { DataSource, type EntityManager, type EntitySchema, type ObjectLiteral, type Repository } from 'typeorm';
import { ENTITIES } from './entities';
import { MIGRATIONS } from './migrations';

const BUSY_TIMEOUT_MS = 120_000;
const FROZEN_MS = 8000;

interface Transaction {
  manager: EntityManager;
  isOpen: boolean;
}

/** The connection to SQLite or Postgres, and the one place where writers take turns. */
export class Database {
  private readonly current = new AsyncLocalStorage<Transaction>();
  private readonly oneAtATime = pLimit(1);

  private constructor(
    readonly writer: DataSource,
    private readonly reader: DataSource,
  ) {}

  static async open({ sqlitePath, postgresUrl }: Config['store']): Promise<Database> {
    const schema = { entities: ENTITIES, migrations: MIGRATIONS };
    if (postgresUrl) {
      const { default: driver } = await import('pg');
      const pool = await new DataSource({ ...schema, type: 'postgres', url: postgresUrl, driver }).initialize();
      return new Database(pool, pool);
    }
    const options = {
      ...schema,
      type: 'better-sqlite3',
      database: sqlitePath,
      driver: Sqlite,
      timeout: BUSY_TIMEOUT_MS,
    } as const;
    // TypeORM gives every task the same SQLite connection, so a reader there would see, and a writer
    // would join, another task's open transaction.
    const writer = await new DataSource({ ...options, prepareDatabase: useWal }).initialize();
    return new Database(writer, await new DataSource({ ...options, readonly: true }).initialize());
  }

  get isSqlite(): boolean {
    return this.writer.options.type === 'better-sqlite3';
  }

  /** The transaction that the caller is in; outside one, a connection for reading. */
  get manager(): EntityManager {
    const transaction = this.current.getStore();
    return transaction?.isOpen ? transaction.manager : this.reader.manager;
  }

  table<Row extends ObjectLiteral>(entity: EntitySchema<Row>): Repository<Row> {
    return this.manager.getRepository(entity);
  }

  /**
   * Runs `work` in a transaction, after every other write that names the same lock. A write inside
   * another joins it. `work` must wait for nothing but the store: on SQLite every other writer waits for it.
   * If a process freezes in a brief write, Postgres ends the transaction and so frees its lock.
   */
  async write<T>(lock: string, work: () => Promise<T>, { isBrief = false } = {}): Promise<T> {
    const locked = async (): Promise<T> => {
      if (this.isSqlite) return work();
      if (isBrief) await this.manager.query(`SET LOCAL idle_in_transaction_session_timeout = ${FROZEN_MS}`);
      await this.manager.query('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [lock]);
      return work();
    };
    if (this.current.getStore()?.isOpen) return locked();
    if (!this.isSqlite) return this.writer.transaction((manager) => this.within(manager, locked));
    return this.alone(async () => {
      // A deferred transaction that reads and then writes fails as busy when another process wrote in between.
      await this.writer.query('BEGIN IMMEDIATE');
      try {
        const result = await this.within(this.writer.manager, locked);
        await this.writer.query('COMMIT');
        return result;
      } catch (error) {
        // SQLite has already rolled back after some errors, such as a full disk.
        await this.writer.query('ROLLBACK').catch(() => undefined);
        throw error;
      }
    });
  }

  /** Runs `work` while this process has no transaction open on the writing connection. */
  alone<T>(work: () => Promise<T>): Promise<T> {
    return this.oneAtATime(work);
  }

  /** Runs a statement inside a write, and returns the number of rows it changed. */
  async changes(parts: TemplateStringsArray, ...values: unknown[]): Promise<number> {
    const sql = parts.reduce((text, part, i) => text + this.writer.driver.createParameter('', i - 1) + part);
    const runner = this.manager.queryRunner ?? this.writer.createQueryRunner();
    return (await runner.query(sql, values, true)).affected ?? 0;
  }

  /** SQL for "this text holds that one", exactly and with no wildcards. */
  holds(text: string, part: string): string {
    return `${this.isSqlite ? 'instr' : 'strpos'}(${text}, ${part}) > 0`;
  }

  async close(): Promise<void> {
    await this.alone(async () => {
      for (const source of new Set([this.reader, this.writer])) await source.destroy();
    });
  }

  private async within<T>(manager: EntityManager, work: () => Promise<T>): Promise<T> {
    const transaction = { manager, isOpen: true };
    try {
      return await this.current.run(transaction, work);
    } finally {
      transaction.isOpen = false;
    }
  }
}

async function useWal(connection: Sqlite.Database): Promise<void> {
  // Two processes that switch a new file to WAL at once get a busy error that the busy timeout does not cover.
  await retry(() => connection.pragma('journal_mode = WAL'), { retries: 8, minTimeout: 10, randomize: true });
  // A commit survives the death of any process; only a power cut can lose the last ones, never the file.
  connection.pragma('synchronous = NORMAL');
}
