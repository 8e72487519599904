import type { DatabaseType, MigrationInterface, QueryRunner } from 'typeorm';

/** A migration in SQL that SQLite and Postgres both take, or for one of them. TypeORM orders them by the time that ends the name. */
export function sqlMigration(name: string, sql: string, onlyOn?: DatabaseType): new () => MigrationInterface {
  return class {
    readonly name = name;

    async up(runner: QueryRunner): Promise<void> {
      if (onlyOn && runner.dataSource.options.type !== onlyOn) return;
      for (const statement of sql.split(';')) if (statement.trim()) await runner.query(statement);
    }

    down(): Promise<void> {
      return Promise.reject(new Error('Migrations only go forward. Restore a backup to go back.'));
    }
  };
}
