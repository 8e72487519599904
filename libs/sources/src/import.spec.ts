import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from '@jest/globals';
import { type Refusal, SOURCE_LIMITS } from '@pxchat/contracts';
import { type ZipEntry, zipOf } from '@pxchat/testing';
import { build } from 'esbuild';
import * as fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { activeContent, contentOf, newSources } from './sources.fixture';

const MB = 1024 * 1024;
/** 料金表.md: the second byte of 表 is a backslash. */
const SHIFT_JIS_NAME = Buffer.from([0x97, 0xbf, 0x8b, 0xe0, 0x95, 0x5c, 0x2e, 0x6d, 0x64]);

describe('importing an archive', () => {
  it('makes a new revision, leaves the old one as it was and shares unchanged files', async () => {
    const { sources } = newSources();
    const first = await sources.importArchive(zipOf({ 'wiki/a.md': 'A', 'wiki/b.md': 'B', 'rates.csv': 'x' }));
    const archive = zipSync({ 'a.md': strToU8('A'), 'b.md': strToU8('B2'), deep: { 'c.md': strToU8('C') } });
    const second = await sources.importArchive(Buffer.from(archive), { into: '/sources/wiki/', fileName: 'wiki.zip' });

    expect(second).toMatchObject({ added: 1, changed: 1, unchanged: 1, removed: 0 });
    expect(second.revision).toMatchObject({ archiveName: 'wiki.zip', folder: 'wiki', files: 4, bytes: 5 });
    expect(await activeContent(sources)).toEqual({
      'wiki/a.md': 'A',
      'wiki/b.md': 'B2',
      'wiki/deep/c.md': 'C',
      'rates.csv': 'x',
    });
    expect(contentOf(sources.pathOf(first.revision.id))['wiki/b.md']).toBe('B');
    const links = (path: string) => statSync(join(sources.pathOf(second.revision.id), path)).nlink;
    expect(['wiki/a.md', 'rates.csv', 'wiki/b.md'].map(links)).toEqual([2, 2, 1]);
  });

  it('drops the folder’s other files, and no others, only when asked to replace it', async () => {
    const { sources } = newSources();
    await sources.importArchive(zipOf({ 'wiki/old.md': '1', 'wiki2/other.md': '2' }));
    const report = await sources.importArchive(zipOf({ 'OLD.md': '3' }), { into: 'wiki', replace: true });
    expect(report.removed).toBe(1);
    expect(await activeContent(sources)).toEqual({ 'wiki/OLD.md': '3', 'wiki2/other.md': '2' });
  });

  it('gives the same tree for archives from Finder, Explorer and PowerShell', async () => {
    const binary = Buffer.from([0, 5, 22, 7]);
    const archives: ZipEntry[][] = [
      [
        { name: 'ガイド/'.normalize('NFD'), mode: 0o040755 },
        { name: 'ガイド/a.md'.normalize('NFD'), content: 'A' },
        { name: 'ガイド/.DS_Store', content: binary },
        { name: '__MACOSX/ガイド/._a.md', content: binary },
      ],
      [
        { name: 'ガイド\\a.md', content: 'A', mode: 0 },
        { name: 'ガイド\\Thumbs.db', content: binary, mode: 0 },
      ],
      [{ name: './ガイド/a.md', content: 'A' }],
    ];
    for (const entries of archives) {
      const { sources } = newSources();
      await sources.importArchive(zipOf(entries));
      expect(await activeContent(sources)).toEqual({ 'ガイド/a.md': 'A' });
    }
  });

  it('applies an encoding only to the names that are not UTF-8', async () => {
    const { sources } = newSources();
    const archive = zipOf([{ name: SHIFT_JIS_NAME }, { name: '案内.md' }]);
    await expect(sources.importArchive(archive)).rejects.toMatchObject({
      code: 'undecodable',
      message: expect.stringContaining('--encoding'),
    });
    await expect(sources.importArchive(archive, { encoding: 'klingon' })).rejects.toThrow('not a known encoding');
    await sources.importArchive(archive, { encoding: 'shift_jis' });
    expect(Object.keys(await activeContent(sources)).sort()).toEqual(['料金表.md', '案内.md']);
  });

  it('loses no file when imports come at once', async () => {
    const { sources } = newSources();
    await Promise.all(['a', 'b', 'c', 'd'].map((name) => sources.importArchive(zipOf({ [name]: name }))));
    expect(await activeContent(sources)).toEqual({ a: 'a', b: 'b', c: 'c', d: 'd' });
  });
});

describe('a bad archive', () => {
  const entry = (name: string, more: Partial<ZipEntry> = {}): ZipEntry[] => [{ name, content: 'text', ...more }];
  const bomb = 'a'.repeat(5 * MB);

  async function refusalOf(archive: Buffer, into?: string): Promise<Refusal> {
    const { sources, dir } = newSources();
    await sources.importArchive(zipOf({ 'Wiki/old.md': 'old' }));
    const before = contentOf(dir);
    const refusal = await sources.importArchive(archive, { into }).catch((error: unknown) => error);
    expect(refusal).toMatchObject({ name: 'Refusal' });
    expect(contentOf(dir)).toEqual(before);
    return refusal as Refusal;
  }

  it.each<[string, ZipEntry[], string]>([
    ['a parent path', entry('a/../../out.md'), '".."'],
    ['a parent path with backslashes', entry('..\\out.md'), '".."'],
    ['a parent path that looks like litter', entry('../.DS_Store'), '".."'],
    ['an absolute path', entry('/out.md'), 'absolute'],
    ['a drive letter', entry('C:\\out.md'), 'absolute'],
    ['a control character', entry('a\u001b.md'), 'control'],
    ['a name that is too long', entry('あ'.repeat(90)), 'too long'],
    ['no name', entry('.'), 'no name'],
    ['a symbolic link', entry('link', { mode: 0o120777 }), 'symbolic link'],
    ['a named pipe', entry('pipe', { mode: 0o010644 }), 'not a regular file'],
    ['a password', entry('secret.md', { flags: 1 }), 'password'],
    ['an unknown method', entry('a.md', { method: 14 }), 'Deflate'],
    ['a NUL', entry('a.bin', { content: 'a\0b' }), 'binary'],
    ['Shift_JIS text', entry('a.csv', { content: SHIFT_JIS_NAME }), 'UTF-8'],
    ['a wrong checksum', entry('a.md', { crc: 1 }), 'damaged'],
    ['a wrong size', entry('a.md', { declaredBytes: 2 }), 'damaged'],
    ['one name twice', [...entry('a.md'), ...entry('a.md')], 'collides'],
    ['names that differ by case', [...entry('a.md'), ...entry('A.MD')], 'collides with "a.md"'],
    ['names that differ by Unicode form', [...entry('が.md'), ...entry('が.md'.normalize('NFD'))], 'collides'],
    ['folders that differ by case', [...entry('x/a.md'), ...entry('X/b.md')], 'collides with "x"'],
    ['a file and then a folder', [...entry('x'), ...entry('x/y/b.md')], 'collides with "x"'],
    ['a folder and then a file', [...entry('x/b.md'), ...entry('x')], 'collides with "x"'],
    ['a file in place of a stored folder', entry('Wiki'), 'collides with "Wiki"'],
    ['a stored file in another case', entry('Wiki/OLD.md'), 'collides with "Wiki/old.md"'],
    ['abnormal compression', entry('bomb.txt', { content: bomb }), 'abnormally compressed'],
    ['a bomb that declares 10 bytes', entry('bomb.txt', { content: bomb, declaredBytes: 10 }), 'abnormally'],
  ])('is refused for %s, naming the entry and changing nothing', async (_, entries, reason) => {
    const refusal = await refusalOf(zipOf([...entry('good.md'), ...entries]));
    const name = String(entries.at(-1)?.name);
    expect(refusal.problems.map(({ path }) => path)).toEqual([name]);
    expect(refusal.message).toContain(JSON.stringify(name));
    expect(refusal.message).toContain(reason);
  });

  it.each<[string, () => Buffer, string]>([
    ['no entries', () => zipOf([]), 'no files'],
    ['only litter and folders', () => zipOf({ '.DS_Store': '', 'a/': '' }), 'no files'],
    ['no bytes', () => Buffer.alloc(0), 'not a ZIP'],
    ['a cut end', () => zipOf({ a: 'text' }).subarray(0, 60), 'not a ZIP'],
    ['too many bytes', () => Buffer.alloc(SOURCE_LIMITS.archiveBytes + 1), 'over 100 MB'],
    [
      'many small bombs',
      () => zipOf([...Array(20).keys()].map((n) => ({ name: `${n}`, content: bomb.slice(0, MB) }))),
      'abnormally',
    ],
  ])('is refused for %s', async (_, archive, reason) => {
    expect((await refusalOf(archive())).message).toContain(reason);
  });

  it('is refused for a folder outside /sources', async () => {
    expect((await refusalOf(zipOf({ a: '' }), '../out')).message).toContain('"../out"');
  });

  it('has all its bad entries named at once', async () => {
    const refusal = await refusalOf(zipOf({ '../a': '', b: '\0', c: 'good', C: '' }));
    expect(refusal.problems.map(({ path }) => path)).toEqual(['../a', 'b', 'C']);
  });

  it('is refused, or read with its content intact, whichever byte is damaged', async () => {
    const archive = zipOf({ 'a.md': 'some text that is worth keeping' });
    const damage = fc.asyncProperty(fc.nat(archive.length - 1), fc.nat(255), async (at, value) => {
      const { sources } = newSources();
      const outcome = await sources.importArchive(Buffer.from(archive).fill(value, at, at + 1)).then(
        async () => Object.values(await activeContent(sources)).join(),
        (error: Error) => error.name,
      );
      expect(['Refusal', 'some text that is worth keeping']).toContain(outcome);
    });
    await fc.assert(damage, { seed: 1, numRuns: 150 });
  });
});

it('leaves the active revision untouched when an import is killed halfway, and the next one works', async () => {
  const { sources, dir } = newSources();
  const { revision } = await sources.importArchive(zipOf({ 'old.md': 'old' }));
  const { dir: scriptDir } = newSources();
  symlinkSync(resolve('node_modules'), join(scriptDir, 'node_modules'));
  const contents = `import { openSources } from './libs/sources/src';
    const sources = openSources(process.argv[2], { maxInactiveRevisions: 3, writesEnabled: true });
    process.stdin.toArray().then((chunks) => sources.importArchive(Buffer.concat(chunks)));`;
  const outfile = join(scriptDir, 'import.cjs');
  await build({
    stdin: { contents, resolveDir: '.' },
    outfile,
    bundle: true,
    platform: 'node',
    external: ['better-sqlite3'],
  });

  const importer = spawn(process.execPath, [outfile, dir], { stdio: ['pipe', 'inherit', 'inherit'] });
  importer.stdin.end(zipOf([...Array(10_000).keys()].map((n) => ({ name: `${n}.md`, content: 'new' }))));
  const halfway = join(dir, 'scratch', 'next', 'sources', '20.md');
  while (!existsSync(halfway) && importer.exitCode === null) await sleep(2);
  importer.kill('SIGKILL');
  await once(importer, 'exit');

  expect(existsSync(halfway)).toBe(true);
  expect(readdirSync(join(dir, 'revisions'))).toEqual([revision.id]);
  expect(await activeContent(sources)).toEqual({ 'old.md': 'old' });
  await sources.importArchive(zipOf({ 'next.md': 'next' }));
  expect(await activeContent(sources)).toEqual({ 'old.md': 'old', 'next.md': 'next' });
  expect(existsSync(halfway)).toBe(false);
});
