import { Refusal, say } from '@pxchat/contracts';
import { MigrationExecutor } from 'typeorm';
import { copyStore } from './copy';
import type { Database } from './database';
import { MIGRATIONS } from './migrations';

export class Maintenance {
  constructor(private readonly db: Database) {}

  /** Applies the missing migrations, all or none, and returns their names. A newer version's store is left untouched. */
  migrate(): Promise<string[]> {
    return this.db.write('migrations', async () => {
      const executor = new MigrationExecutor(this.db.writer, this.db.manager.queryRunner);
      executor.transaction = 'none';
      const known = new Set(MIGRATIONS.map((Migration) => new Migration().name));
      const unknown = (await executor.getExecutedMigrations()).find(({ name }) => !known.has(name));
      if (unknown) {
        throw new Refusal(
          'conflict',
          say(
            `This database was written by a newer version of PXChat Evals (migration ${unknown.name}). Upgrade to open it.`,
            `このデータベースは新しいバージョンの PXChat Evals で作成されています（マイグレーション ${unknown.name}）。アップグレードしてください。`,
          ),
        );
      }
      return (await executor.executePendingMigrations()).map(({ name }) => name);
    });
  }

  async ping(): Promise<void> {
    await this.db.manager.query('SELECT 1');
  }

  /** What is wrong with the store; nothing if it is sound. */
  async check(): Promise<string[]> {
    const problems: string[] = [];
    if (this.db.isSqlite) {
      const pages = await this.db.manager.query<{ integrity_check: string }[]>('PRAGMA integrity_check');
      problems.push(...pages.map((row) => row.integrity_check).filter((line) => line !== 'ok'));
      const orphans = await this.db.manager.query<{ table: string; parent: string }[]>('PRAGMA foreign_key_check');
      problems.push(...orphans.map(({ table, parent }) => `A row of ${table} refers to a missing row of ${parent}`));
    }
    const unfinished = await this.db.manager.query<{ id: string }[]>(
      `SELECT id FROM runs WHERE status IN ('completed', 'cancelled')
       AND EXISTS (SELECT 1 FROM results WHERE "runId" = runs.id AND stage <> 'done')`,
    );
    return [...problems, ...unfinished.map(({ id }) => `Run ${id} has ended but holds open results`)];
  }

  /** Moves SQLite's write-ahead log into the database file. Returns false if a reader held part of it back. */
  async checkpoint(): Promise<boolean> {
    if (!this.db.isSqlite) return true;
    const [result] = await this.db.alone(() =>
      this.db.writer.query<{ busy: number }[]>('PRAGMA wal_checkpoint(TRUNCATE)'),
    );
    return result?.busy === 0;
  }

  /** Copies every row of this SQLite store into an empty one, all or nothing. Returns how many. */
  copyTo({ maintenance: { db: target } }: { maintenance: Maintenance }): Promise<number> {
    return copyStore(this.db, target);
  }

  /** Writes a consistent copy to a new file, without holding up a running server. */
  async backup(file: string): Promise<void> {
    if (!this.db.isSqlite) {
      throw new Refusal(
        'invalid',
        say(
          'The store is in Postgres. Back it up with pg_dump.',
          'ストアは Postgres にあります。pg_dump でバックアップしてください。',
        ),
      );
    }
    await this.db.alone(() => this.db.writer.query('VACUUM INTO ?', [file]));
  }
}
