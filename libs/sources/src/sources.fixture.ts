import { mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { afterAll } from '@jest/globals';
import type { SourcesOptions } from './options';
import { type Sources, openSources } from './sources';

const root = mkdtempSync(join(tmpdir(), 'pxchat-sources-'));
afterAll(() => rmSync(root, { recursive: true }));

export function newSources(options: Partial<SourcesOptions> = {}): { sources: Sources; dir: string } {
  const dir = mkdtempSync(join(root, 'test-'));
  return { dir, sources: openSources(dir, { maxInactiveRevisions: 100, writesEnabled: true, ...options }) };
}

/** Every file below a folder, as it is on disk. */
export function contentOf(dir: string): Record<string, string> {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => !entry.isDirectory());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(dir, path), readFileSync(path, 'utf8')]));
}

export async function activeContent(sources: Sources): Promise<Record<string, string>> {
  return contentOf(sources.pathOf(String(await sources.activeRevision())));
}
