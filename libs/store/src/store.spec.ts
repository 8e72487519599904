import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { createDatabase } from '@pxchat/testing';
import { Database } from './database';
import { openStore } from './store';

const folder = mkdtempSync(join(tmpdir(), 'pxchat-store-'));
let files = 0;
const newConfig = async (kind) => ({
  sqlitePath: join(folder, `${files++}.db`),
  postgresUrl: kind === 'Postgres' ? await createDatabase() : undefined,
});
afterAll(() => rmSync(folder, { recursive: true }));

describe.each(['SQLite', 'Postgres'])('on %s', (kind) => {
  let config, store;
  beforeAll(async () => {
    config = await newConfig(kind);
    store = await openStore(config);
  });
  afterAll(() => store.close());

  test('a rollback takes no other task’s write with it, and nobody reads what is not committed', async () => {
    const failing = store.transaction('a', async () => {
      await store.suites.create({ slug: 'doomed' });
      await sleep(50);
      throw new Error('No');
    });
    const refused = expect(failing).rejects.toThrow('No');
    await sleep(20);
    expect(await store.suites.find('doomed')).toBeNull();
    await Promise.all([store.settings.set('kept', 1), refused]);
    expect([await store.settings.get('kept'), await store.suites.find('doomed')]).toEqual([1, null]);
  });

  test('transactions that read and then write lose no update', async () => {
    const increment = () =>
      store.transaction('count', async () => store.settings.set('count', (await store.settings.get('count')) + 1));
    await Promise.all(Array.from({ length: 50 }, increment));
    expect(await store.settings.get('count')).toBe(50);
  });

  test('the migrations have every column that the entities name', async () => {
    const db = await Database.open(config);
    for (const { target } of db.writer.entityMetadatas)
      expect(await db.manager.find(target, { take: 0 })).toEqual(expect.any(Array));
    await db.close();
    expect([await store.maintenance.migrate(), await store.maintenance.check()]).toEqual([[], []]);
  });

  test('a store from a newer version is refused and left as it is', async () => {
    const newer = await newConfig(kind);
    await (await openStore(newer)).close();
    const db = await Database.open(newer);
    await db.writer.query(`INSERT INTO migrations (timestamp, name) VALUES (9999999999999, 'Future9999999999999')`);
    await db.close();
    const bytes = () => (kind === 'SQLite' ? readFileSync(newer.sqlitePath) : Buffer.alloc(0));
    const before = bytes();
    await expect(openStore(newer)).rejects.toThrow('newer version');
    expect(bytes().equals(before)).toBe(true);
  });
});

test('a workspace moves to an empty Postgres, and never into one that is in use', async () => {
  const [source, target] = [await openStore(await newConfig('SQLite')), await openStore(await newConfig('Postgres'))];
  const suite = await source.suites.create({ slug: 'moved', description: 'NUL \u0000' });
  for (let i = 0; i < 250; i++)
    await source.presets.create({ suiteId: suite.id, name: `p${1000 + i}`, settings: { samples: 2 } });
  expect(await source.maintenance.copyTo(target)).toBe(251);
  expect([await target.suites.list(), await target.presets.list()]).toEqual([[suite], await source.presets.list()]);
  await expect(source.maintenance.copyTo(target)).rejects.toThrow('already holds');
  await Promise.all([source.close(), target.close()]);
});
