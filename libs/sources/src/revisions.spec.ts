import { existsSync, readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { SOURCE_LIMITS } from '@pxchat/contracts';
import { zipOf } from '@pxchat/testing';
import { readSourcesOptions } from './options';
import { addPin } from './pins';
import type { Sources } from './sources';
import { activeContent, contentOf, newSources } from './sources.fixture';

const noRuns = async (): Promise<string[]> => [];

async function importText(sources: Sources, text: string): Promise<string> {
  return (await sources.importArchive(zipOf({ 'a.md': text, 'same.md': 'same' }))).revision.id;
}

describe('history', () => {
  it.each([0, 2])('refuses an import at a bound of %i and deletes nothing', async (bound) => {
    const { sources } = newSources({ maxInactiveRevisions: bound });
    for (let n = 0; n <= bound; n++) await importText(sources, `v${n}`);
    await expect(importText(sources, 'over')).rejects.toMatchObject({ code: 'conflict' });
    expect((await sources.status(noRuns)).revisions).toHaveLength(bound + 1);
    expect((await activeContent(sources))['a.md']).toBe(`v${bound}`);
  });

  it('reactivates an older revision, and builds the next on it', async () => {
    const { sources } = newSources();
    const first = await importText(sources, 'v1');
    await sources.importArchive(zipOf({ 'mistake.md': '' }));
    await sources.activate(first);
    await sources.importArchive(zipOf({ 'b.md': 'B' }));
    expect(await activeContent(sources)).toEqual({ 'a.md': 'v1', 'same.md': 'same', 'b.md': 'B' });
    await expect(sources.activate('../../elsewhere')).rejects.toMatchObject({ code: 'not_found' });
  });

  it('removes a file or a folder as a new revision, and leaves the old one whole', async () => {
    const { sources } = newSources();
    const { revision } = await sources.importArchive(zipOf({ 'demo/a.md': 'A', 'demo2/b.md': 'B', 'c.md': 'C' }));
    expect(await sources.remove('/sources/demo')).toMatchObject({ change: 'removal', folder: 'demo', files: 2 });
    await sources.remove('c.md');
    expect(await activeContent(sources)).toEqual({ 'demo2/b.md': 'B' });
    await expect(sources.remove('demo')).rejects.toMatchObject({ code: 'not_found' });
    await sources.remove('/sources');
    expect(await activeContent(sources)).toEqual({});
    expect(Object.keys(contentOf(sources.pathOf(revision.id)))).toHaveLength(3);
  });

  it('prunes only what neither a run, a chat request nor an indexing pins', async () => {
    const { sources } = newSources();
    const [free, run, indexing, chat] = [
      await importText(sources, '1'),
      await importText(sources, '2'),
      await importText(sources, '3'),
      await importText(sources, '4'),
    ] as const;
    const report = await sources.withActiveRevision(async (pinned) => {
      expect(pinned).toBe(chat);
      await importText(sources, '5');
      return sources.withRevision(indexing, () => sources.prune(async () => [run]));
    });
    expect(report).toEqual({ removed: [free], pinned: [chat, indexing, run] });
    expect(existsSync(sources.pathOf(free))).toBe(false);
    expect((await sources.prune(noRuns)).removed).toEqual([chat, indexing, run]);
    expect(await activeContent(sources)).toEqual({ 'a.md': '5', 'same.md': 'same' });
  });

  it('prunes none of the chosen revisions if one is in use', async () => {
    const { sources } = newSources();
    const chosen = [await importText(sources, '1'), await importText(sources, '2')];
    await expect(sources.prune(noRuns, chosen)).rejects.toMatchObject({ code: 'conflict' });
    expect((await sources.status(noRuns)).revisions).toHaveLength(2);
  });

  it('lets the pin of a process that died lapse', async () => {
    const { sources, dir } = newSources();
    const first = await importText(sources, '1');
    await importText(sources, '2');
    const release = await addPin(join(dir, 'pins'), first);
    for (const pin of readdirSync(join(dir, 'pins'))) utimesSync(join(dir, 'pins', pin), 0, 0);
    expect((await sources.prune(noRuns)).removed).toEqual([first]);
    await release();
  });
});

describe('writes', () => {
  it('are off until they are switched on', async () => {
    const { sources } = newSources(readSourcesOptions({}));
    await expect(importText(sources, '1')).rejects.toMatchObject({ code: 'forbidden' });
    await sources.switchWrites(true);
    const revision = await importText(sources, '1');
    await sources.switchWrites(false);
    await expect(sources.prune(noRuns)).rejects.toMatchObject({ code: 'forbidden' });
    await expect(sources.activate(revision)).rejects.toMatchObject({ code: 'forbidden' });
  });

  it('cannot be switched on where the environment forbids them', async () => {
    const { sources } = newSources(readSourcesOptions({ PXCHAT_SOURCES_WRITE_ENABLED: '0' }));
    await expect(sources.switchWrites(true)).rejects.toThrow('PXCHAT_SOURCES_WRITE_ENABLED=0');
    await expect(importText(sources, '1')).rejects.toThrow('PXCHAT_SOURCES_WRITE_ENABLED=0');
  });

  it.each([
    ['PXCHAT_SOURCES_WRITE_ENABLED', 'false'],
    ['PXCHAT_DATA_SOURCES_MAX_INACTIVE_REVISIONS', '101'],
    ['PXCHAT_DATA_SOURCES_MAX_INACTIVE_REVISIONS', '-1'],
  ])('are not guessed at from %s=%s', (name, value) => {
    expect(() => readSourcesOptions({ [name]: value })).toThrow(name);
  });
});

describe('browsing', () => {
  it('lists one folder, folders first, with their totals', async () => {
    const { sources } = newSources();
    expect(await sources.tree({})).toEqual({ revision: null, path: '', entries: [] });
    await sources.importArchive(zipOf({ 'w/a.md': '1', 'w/z/b.md': '22', 'w/z/y/c.md': '333', 'w2/d.md': '' }));
    expect((await sources.tree({ path: 'w' })).entries).toEqual([
      { name: 'z', path: 'w/z', type: 'folder', files: 2, bytes: 5 },
      { name: 'a.md', path: 'w/a.md', type: 'file', files: 1, bytes: 1 },
    ]);
    await expect(sources.tree({ path: 'none' })).rejects.toMatchObject({ code: 'not_found' });
  });

  it('previews the start of a long file in whole characters, and nothing outside the revision', async () => {
    const { sources } = newSources();
    await importText(sources, 'あ'.repeat(100_000));
    const text = 'あ'.repeat(Math.floor(SOURCE_LIMITS.previewBytes / 3));
    expect(await sources.preview({ path: 'a.md' })).toMatchObject({ text, isCut: true, bytes: 300_000 });
    await expect(sources.preview({ path: '../files.json' })).rejects.toMatchObject({ code: 'invalid' });
  });
});
