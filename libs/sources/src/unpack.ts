import { hash } from 'node:crypto';
import { link, mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import {
  type ArchiveQuery,
  type ArchiveReport,
  DEMO,
  type Problem,
  Refusal,
  type SourceFile,
  say,
} from '@pxchat/contracts';
import pLimit from 'p-limit';
import { Archive, type ArchiveFile, BadEntry } from './archive';
import { PathClaims, isWithin } from './paths';

/** Flushing is what takes the time, and disks do several flushes at once. */
const FILES_AT_ONCE = 4;
const PROBLEMS_SHOWN = 100;

/** The revision that an import starts from. */
export interface Base {
  dir: string;
  files: SourceFile[];
}

interface Unpacked {
  files: SourceFile[];
  counts: Omit<ArchiveReport, 'revision'>;
}

/** Fills the folder `target` with the base's files and, over them, the archive's. */
export async function unpack(
  bytes: Buffer,
  { into, encoding, replace }: ArchiveQuery & { into: string },
  base: Base,
  target: string,
): Promise<Unpacked> {
  const archive = await Archive.open(bytes);
  const { files: incoming, problems, skipped } = await archive.list(into, encoding);
  const incomingPaths = new Set(incoming.map(({ path }) => path));
  const others = base.files.filter(({ path }) => !incomingPaths.has(path));
  // The demo's made-up facts give way to a team's own files, or its agents would answer from both.
  const isForDemo = incoming.some(({ path }) => isWithin(DEMO, path));
  const dropped = [...(replace ? [into] : []), ...(isForDemo ? [] : [DEMO])];
  const kept = others.filter(({ path }) => !dropped.some((folder) => isWithin(folder, path)));
  const placeable = withoutCollisions(incoming, kept, problems);
  await makeFolders(placeable, target);

  const before = new Map(base.files.map((file) => [file.path, file.sha256]));
  const files = [...kept];
  const counts = { added: 0, changed: 0, unchanged: 0, removed: others.length - kept.length, skipped };
  await forEachFile(placeable, async (file) => {
    const { path } = file;
    try {
      const content = await archive.readText(file);
      const sha256 = hash('sha256', content);
      const isUnchanged = before.get(path) === sha256;
      files.push({ path, bytes: content.length, sha256 });
      counts[isUnchanged ? 'unchanged' : before.has(path) ? 'changed' : 'added']++;
      if (isUnchanged) await link(join(base.dir, path), join(target, path));
      else await writeFile(join(target, path), content, { flag: 'wx', mode: 0o444, flush: true });
    } catch (error) {
      if (!(error instanceof BadEntry)) throw error;
      problems.push(error.problem);
    }
  });
  refuseProblems(problems);
  if (incoming.length === 0) {
    throw new Refusal('invalid', say('The archive holds no files.', 'アーカイブにファイルがありません。'));
  }
  await linkFiles({ ...base, files: kept }, target);
  return { files: files.sort((a, b) => (a.path < b.path ? -1 : 1)), counts };
}

/** Gives `target` the base's files as hard links. */
export async function linkFiles({ dir, files }: Base, target: string): Promise<void> {
  await makeFolders(files, target);
  await forEachFile(files, ({ path }) => link(join(dir, path), join(target, path)));
}

async function makeFolders(files: { path: string }[], target: string): Promise<void> {
  for (const folder of new Set(['.', ...files.map(({ path }) => dirname(path))])) {
    await mkdir(join(target, folder), { recursive: true });
  }
}

function withoutCollisions(incoming: ArchiveFile[], kept: SourceFile[], problems: Problem[]): ArchiveFile[] {
  const claims = new PathClaims();
  for (const { path } of kept) claims.claim(path, false);
  return incoming.filter(({ name, path }) => {
    const obstacle = claims.claim(path, false);
    if (obstacle === null) return true;
    const fault = say(
      `collides with "${obstacle}": files and folders need names that differ by more than case or Unicode form`,
      `は「${obstacle}」と名前が衝突します（大文字・小文字や Unicode 正規化形式だけの違いも同名とみなします）`,
    );
    problems.push(new BadEntry(name, fault).problem);
    return false;
  });
}

/** Stops at the first failure, but only once the work under way has ended: the caller then deletes its folder. */
async function forEachFile<T>(files: T[], work: (file: T) => Promise<void>): Promise<void> {
  const failures: unknown[] = [];
  await pLimit(FILES_AT_ONCE).map(files, async (file) => {
    if (failures.length === 0) await work(file).catch((error: unknown) => failures.push(error));
  });
  if (failures.length > 0) throw failures[0];
}

function refuseProblems(problems: Problem[]): void {
  const [first] = problems.sort((a, b) => String(a.path).localeCompare(String(b.path)));
  if (!first) return;
  const more = problems.length - 1;
  const message = say(
    `Nothing was imported. ${first.message.en}${more > 0 ? ` Other entries refused: ${more}.` : ''}`,
    `取り込みを中止しました。${first.message.ja}${more > 0 ? `ほかに ${more} 件の項目に問題があります。` : ''}`,
  );
  throw new Refusal('invalid', message, problems.slice(0, PROBLEMS_SHOWN));
}
