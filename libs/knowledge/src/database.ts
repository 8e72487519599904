import { existsSync } from 'node:fs';
import type { Config } from '@pxchat/config';
import { Refusal, say } from '@pxchat/contracts';
import type { Pool, PoolClient, PoolConfig } from 'pg';
import { ownerFiles, reachOwner } from './embedded/owner';
import { SCHEMA } from './schema';

export type KnowledgeConfig = Config['knowledge'];

/** An embedded database ends, and gives back its memory, when its last connection has been idle this long. */
const IDLE_MS = 15 * 60_000;
const CONNECT_MS = 10_000;

/**
 * Postgres, real or embedded. Each call is one statement, with no transaction around it and safe to send twice:
 * that is what lets all processes share PGlite's single session, and outlive its owner.
 */
export class Database {
  private pool: Promise<Pool> | undefined;

  constructor(private readonly config: KnowledgeConfig) {}

  /** True where it is known to be empty without starting it. */
  isUnused(): boolean {
    return !this.config.postgresUrl && !existsSync(ownerFiles(this.config.dataDir).data);
  }

  async query<Row = unknown>(sql: string, values: unknown[] = []): Promise<Row[]> {
    for (let attempt = 1; ; attempt++) {
      const opening = (this.pool ??= this.open());
      let client: PoolClient | undefined;
      try {
        // Not `pool.query`: that drops the connection after any error, and with it an embedded database.
        client = await (await opening).connect();
        return (await client.query(sql, values)).rows as Row[];
      } catch (error) {
        if (client && (error as { severity?: string }).severity === 'ERROR') throw error;
        if (this.pool === opening) void this.close();
        if (attempt > 1) throw this.unreachable(error);
      } finally {
        client?.release();
      }
    }
  }

  async close(): Promise<void> {
    const opening = this.pool;
    this.pool = undefined;
    await (await opening?.catch(() => undefined))?.end();
  }

  private async open(): Promise<Pool> {
    const { default: pg } = await import('pg');
    const connect = async (address: PoolConfig): Promise<Pool> => {
      const pool = new pg.Pool({ ...address, idleTimeoutMillis: IDLE_MS, allowExitOnIdle: true });
      // A lost connection also fails its query, or the next one, and is dealt with there.
      pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
      await pool.query(SCHEMA);
      return pool;
    };
    const { postgresUrl, dataDir } = this.config;
    if (postgresUrl) return connect({ connectionString: postgresUrl, connectionTimeoutMillis: CONNECT_MS });
    return reachOwner(dataDir, (host) => connect({ host, port: 5432, user: 'postgres', ssl: false }));
  }

  private unreachable(error: unknown): Refusal {
    const { message, code } = error as NodeJS.ErrnoException;
    const cause = message || code;
    const { log } = ownerFiles(this.config.dataDir);
    const text = this.config.postgresUrl
      ? say(
          `The knowledge base cannot use its Postgres: ${cause}. Check DATABASE_URL, and that the server has pgvector.`,
          `ナレッジベースの Postgres を利用できません（${cause}）。DATABASE_URL と、サーバーに pgvector が入っていることを確認してください。`,
        )
      : say(
          `The knowledge base’s embedded Postgres did not start: ${cause}. See ${log}.`,
          `ナレッジベースの組み込み Postgres を起動できません（${cause}）。${log} を確認してください。`,
        );
    return new Refusal('unavailable', text);
  }
}
