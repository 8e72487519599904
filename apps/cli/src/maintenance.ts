import { existsSync } from 'node:fs';
import { copyFile, mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { type Config, prepareHome, readConfig } from '@pxchat/config';
import { openSources } from '@pxchat/sources';
import { openStore, type Store } from '@pxchat/store';
import type { Cli } from './cli';
import { badInput } from './errors';
import { takeDataFolder } from './stack/exclusive';

async function withStore<T>(place: Config['store'], work: (store: Store) => Promise<T>): Promise<T> {
  const store = await openStore(place, { migrate: false });
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

/** Opening a SQLite file that is missing would make an empty one, which would then pass for sound. */
function existing(place: Config['store']): Config['store'] {
  if (place.postgresUrl || existsSync(place.sqlitePath)) return place;
  throw badInput(
    `There is no store at ${place.sqlitePath}. Check the current folder, PXCHAT_HOME and EVAL_DB_PATH.`,
    `${place.sqlitePath} にストアがありません。現在のフォルダー、PXCHAT_HOME、EVAL_DB_PATH を確認してください。`,
  );
}

export async function migrate(): Promise<{ applied: string[] }> {
  const config = readConfig();
  prepareHome(config);
  return { applied: await withStore(config.store, ({ maintenance }) => maintenance.migrate()) };
}

export function check(): Promise<string[]> {
  return withStore(existing(readConfig().store), ({ maintenance }) => maintenance.check());
}

export function checkpoint(): Promise<boolean> {
  return withStore(existing(readConfig().store), ({ maintenance }) => maintenance.checkpoint());
}

/** Holds the data folder meanwhile, since a server would go on writing to the old store. */
export async function moveToPostgres(cli: Cli): Promise<{ rows: number; from: string }> {
  const config = readConfig();
  if (!config.store.postgresUrl) {
    throw badInput(
      'Set EVAL_DATABASE_URL to an empty Postgres database.',
      'EVAL_DATABASE_URL に空の Postgres データベースを指定してください。',
    );
  }
  const sqlite = existing({ ...config.store, postgresUrl: undefined });
  const release = await takeDataFolder(cli, config, true);
  const rows = await withStore(sqlite, (source) =>
    withStore(config.store, async (target) => {
      for (const { maintenance } of [source, target]) await maintenance.migrate();
      return source.maintenance.copyTo(target);
    }),
  ).finally(release);
  return { rows, from: sqlite.sqlitePath };
}

/** Writes a data folder that appears whole or not at all, and returns its path. */
export async function backUp(out: string | undefined): Promise<string> {
  const config = readConfig();
  const place = existing(config.store);
  const path = resolve(out ?? join(config.home, 'backups', new Date().toISOString().replace(/[-:.]/g, '')));
  if (existsSync(path))
    throw badInput(
      `${path} exists. Name a new folder.`,
      `${path} はすでにあります。新しいフォルダーを指定してください。`,
    );
  const draft = readConfig({ PXCHAT_HOME: `${path}.${process.pid}.part` });
  await mkdir(dirname(path), { recursive: true });
  prepareHome(draft);
  try {
    // The store first: the sources then hold every revision that it names.
    await withStore(place, ({ maintenance }) => maintenance.backup(draft.store.sqlitePath));
    await openSources(config.sourcesDir).copyTo(draft.sourcesDir);
    if (existsSync(config.secretKeyPath)) await copyFile(config.secretKeyPath, draft.secretKeyPath);
    await rename(draft.home, path);
    return path;
  } finally {
    await rm(draft.home, { recursive: true, force: true });
  }
}
