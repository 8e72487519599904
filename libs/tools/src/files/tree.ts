import { readdir } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { Refusal, say } from '@pxchat/contracts';
import { Cache } from '../cache';

export const ROOT = '/sources';

export interface SourceFile {
  /** As the agent sees it, under `/sources`. */
  path: string;
  diskPath: string;
}

/** A revision's plain files and folders. Tools open only what is listed here, so no path or link leads out. */
interface Tree {
  files: Map<string, SourceFile>;
  /** Each folder's entries, with `/` after those that are folders. */
  folders: Map<string, string[]>;
}

const CACHED_FILES = 500_000;
const trees = new Cache<Tree>(CACHED_FILES, (tree) => tree.files.size);

async function walk(tree: Tree, diskFolder: string, folder: string): Promise<Tree> {
  const names: string[] = [];
  tree.folders.set(folder, names);
  const entries = await readdir(diskFolder, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const name = entry.name.normalize();
    const file = { path: `${folder}/${name}`, diskPath: join(diskFolder, entry.name) };
    if (entry.isFile()) {
      names.push(name);
      tree.files.set(file.path, file);
    } else if (entry.isDirectory()) {
      names.push(`${name}/`);
      await walk(tree, file.diskPath, file.path);
    }
  }
  return tree;
}

async function treeOf(sourcesDir: string | null): Promise<Tree> {
  if (sourcesDir === null) return { files: new Map(), folders: new Map([[ROOT, []]]) };
  return trees.get(sourcesDir, () => walk({ files: new Map(), folders: new Map() }, sourcesDir, ROOT));
}

function resolve(path: string): string {
  const resolved = posix.resolve(ROOT, path.normalize());
  if (resolved === ROOT || resolved.startsWith(`${ROOT}/`)) return resolved;
  throw new Refusal('invalid', say(`${path} is outside ${ROOT}.`, `${path} は ${ROOT} の外にあります。`));
}

function missing(path: string): Refusal {
  return new Refusal('not_found', say(`${path} does not exist.`, `${path} は存在しません。`));
}

export async function fileAt(sourcesDir: string | null, path: string): Promise<SourceFile> {
  const resolved = resolve(path);
  const { files, folders } = await treeOf(sourcesDir);
  const file = files.get(resolved);
  if (file) return file;
  if (!folders.has(resolved)) throw missing(resolved);
  throw new Refusal('invalid', say(`${resolved} is a folder, not a file.`, `${resolved} はフォルダーです。`));
}

/** The file at `path`, or every file below it. */
export async function filesUnder(sourcesDir: string | null, path: string): Promise<SourceFile[]> {
  const resolved = resolve(path);
  const { files, folders } = await treeOf(sourcesDir);
  if (!folders.has(resolved)) return [await fileAt(sourcesDir, path)];
  const prefix = `${resolved}/`;
  return [...files.values()].filter((file) => file.path.startsWith(prefix));
}

export async function entriesOf(sourcesDir: string | null, path: string): Promise<string[]> {
  const { folders } = await treeOf(sourcesDir);
  return folders.get(resolve(path)) ?? [(await fileAt(sourcesDir, path)).path];
}
