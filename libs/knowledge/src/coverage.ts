import type { Coverage, SourceFile } from '@pxchat/contracts';

const PATHS_SHOWN = 100;

export type IndexedFile = Pick<SourceFile, 'path' | 'sha256'>;

export function coverageOf(files: IndexedFile[], indexed: IndexedFile[]): Omit<Coverage, 'unusedModel'> {
  const hashes = new Map(indexed.map(({ path, sha256 }) => [path, sha256]));
  const paths = new Set(files.map(({ path }) => path));
  const missing = files.filter(({ path }) => !hashes.has(path));
  const stale = files.filter(({ path, sha256 }) => hashes.has(path) && hashes.get(path) !== sha256);
  return {
    files: files.length,
    covered: files.length - missing.length - stale.length,
    missing: somePaths(missing),
    stale: somePaths(stale),
    removed: somePaths(indexed.filter(({ path }) => !paths.has(path))),
  };
}

function somePaths(files: IndexedFile[]): Coverage['missing'] {
  return { count: files.length, paths: files.slice(0, PATHS_SHOWN).map(({ path }) => path) };
}
