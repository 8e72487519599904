import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { openKnowledge } from '../knowledge';
import { NEVER, embeddedDatabase, indexTexts } from '../knowledge.fixture';
import { ownerFiles } from './owner';

it('starts nothing to learn that nothing is indexed', async () => {
  const { config, drop } = await embeddedDatabase();
  expect(await openKnowledge(config).currentGeneration()).toBeNull();
  expect(readdirSync(config.dataDir)).toEqual([]);
  await drop();
});

it('has one owner on a private socket, survives its kill -9 and ends with the last client', async () => {
  const { config, drop } = await embeddedDatabase();
  const files = ownerFiles(config.dataDir);
  // What a first start that was killed leaves behind.
  mkdirSync(files.data);
  writeFileSync(join(files.data, 'PG_VERSION'), '');
  writeFileSync(files.unfinished, '');

  const [first, second] = [openKnowledge(config), openKnowledge(config)];
  const [{ id }] = await Promise.all([indexTexts(first, { 'a.md': 'kept' }), second.listGenerations()]);
  const socketDir = readFileSync(files.address, 'utf8');
  expect(statSync(socketDir).mode & 0o777).toBe(0o700);

  process.kill(Number(readFileSync(join(socketDir, 'pid'), 'utf8')), 'SIGKILL');
  rmSync(socketDir, { recursive: true });
  const found = await Promise.all([first, second].map((client) => client.search(id, 'kept', { limit: 1 }, NEVER)));
  expect(found.flat().map(({ text }) => text)).toEqual(['kept', 'kept']);

  const nextSocketDir = readFileSync(files.address, 'utf8');
  await first.close();
  expect(await second.currentGeneration()).toMatchObject({ id });
  expect(readFileSync(files.address, 'utf8')).toBe(nextSocketDir);
  await second.close();
  await drop();
  expect(existsSync(nextSocketDir)).toBe(false);
});

it('says where to look when the database cannot be opened', async () => {
  const { config, drop } = await embeddedDatabase();
  const files = ownerFiles(config.dataDir);
  writeFileSync(files.data, 'not a folder');
  await expect(openKnowledge(config).currentGeneration()).rejects.toMatchObject({
    code: 'unavailable',
    message: expect.stringContaining(files.log),
  });
  await drop();
});
