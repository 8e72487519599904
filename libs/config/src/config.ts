import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Where a process finds its data and its neighbours. Everything comes from the environment. */
export interface Config {
  home: string;
  host: string;
  port: number;
  isProduction: boolean;
  store: { sqlitePath: string; postgresUrl: string | undefined };
  sourcesDir: string;
  knowledge: { dataDir: string; postgresUrl: string | undefined };
  temporal: { address: string; namespace: string; apiKey: string | undefined; tls: boolean; uiUrl: string | undefined };
  /** The admin key that the local CLI uses. */
  localKeyPath: string;
  /** The key that encrypts pasted model keys. */
  secretKeyPath: string;
}

/** Adds the variables of `.env` in the current folder to the environment, below those already set. */
export function loadEnvFile(): void {
  if (existsSync('.env')) process.loadEnvFile('.env');
}

export function readConfig(env: NodeJS.ProcessEnv = process.env): Config {
  const home = resolve(env.PXCHAT_HOME || '.pxchat');
  return {
    home,
    host: env.PXCHAT_HOST || '127.0.0.1',
    port: Number(env.PXCHAT_PORT || 3000),
    isProduction: env.NODE_ENV === 'production',
    store: {
      sqlitePath: resolve(env.EVAL_DB_PATH || join(home, 'evals.db')),
      postgresUrl: env.EVAL_DATABASE_URL || undefined,
    },
    sourcesDir: resolve(env.PXCHAT_DATA_SOURCES_DIR || join(home, 'sources')),
    knowledge: { dataDir: join(home, 'knowledge'), postgresUrl: env.DATABASE_URL || undefined },
    temporal: {
      address: env.TEMPORAL_ADDRESS || '127.0.0.1:7233',
      namespace: env.TEMPORAL_NAMESPACE || 'default',
      apiKey: env.TEMPORAL_API_KEY || undefined,
      tls: env.TEMPORAL_TLS === '1' || Boolean(env.TEMPORAL_API_KEY),
      uiUrl: env.TEMPORAL_UI_URL || undefined,
    },
    localKeyPath: join(home, 'local-key'),
    secretKeyPath: join(home, 'secret-key'),
  };
}

/** Makes the data folder, private to its user and ignoring itself in git. */
export function prepareHome({ home }: Config): void {
  const created = mkdirSync(home, { recursive: true, mode: 0o700 });
  if (created) writeFileSync(join(home, '.gitignore'), '*\n');
}
