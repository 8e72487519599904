import { randomBytes } from 'node:crypto';
import { mkdir, readFile, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal, type Revision, RevisionId, type SourceFile, say } from '@pxchat/contracts';
import { acquireLock } from './file-lock';

const LOCK_WAIT_MS = 120_000;

export type RevisionRecord = Omit<Revision, 'isActive'>;

/**
 * The revisions on disk. Each change becomes visible by one rename, so readers need no lock and a kill at any moment
 * leaves whole revisions only.
 *
 *     active                  the active revision's id
 *     revisions/ID/sources/   what tools see; revision.json and files.json lie beside it
 *     scratch/                half-built and half-deleted revisions, emptied by the next writer
 */
export class RevisionFolder {
  private readonly scratch: string;

  constructor(private readonly dir: string) {
    this.scratch = join(dir, 'scratch');
  }

  active(): Promise<string | null> {
    return unlessMissing(readFile(join(this.dir, 'active'), 'utf8'));
  }

  /** Newest first. */
  async ids(): Promise<string[]> {
    const names = await listFolder(join(this.dir, 'revisions'));
    return names
      .filter((name) => RevisionId.safeParse(name).success)
      .sort()
      .reverse();
  }

  pathOf(id: string): string {
    return join(this.home(id), 'sources');
  }

  async record(id: string): Promise<RevisionRecord | null> {
    const json = await unlessMissing(readFile(join(this.home(id), 'revision.json'), 'utf8'));
    return json === null ? null : (JSON.parse(json) as RevisionRecord);
  }

  async files(id: string): Promise<SourceFile[]> {
    const json = await unlessMissing(readFile(join(this.home(id), 'files.json'), 'utf8'));
    if (json === null) throw noSuchRevision(id);
    return JSON.parse(json) as SourceFile[];
  }

  /** Runs `work` as the only writer over all processes. The methods below may be called only within it. */
  async exclusively<T>(work: () => Promise<T>): Promise<T> {
    await mkdir(join(this.dir, 'revisions'), { recursive: true });
    const release = await acquireLock(join(this.dir, 'lock'), LOCK_WAIT_MS);
    if (!release) {
      throw new Refusal(
        'conflict',
        say(
          'Another change to the data sources is still under way. Try again when it has finished.',
          'データソースは別の変更を処理中です。完了してからもう一度お試しください。',
        ),
      );
    }
    const clearScratch = (): Promise<void> => rm(this.scratch, { recursive: true, force: true });
    try {
      await clearScratch();
      await mkdir(this.scratch);
      return await work();
    } finally {
      await clearScratch().finally(release);
    }
  }

  /** Where the next revision's files go until `commit`. */
  get stagingPath(): string {
    return join(this.scratch, 'next', 'sources');
  }

  async commit(
    origin: Pick<Revision, 'change' | 'archiveName' | 'folder'>,
    files: SourceFile[],
  ): Promise<RevisionRecord> {
    const createdAt = new Date().toISOString();
    const id = `${createdAt.replace(/[-:.]/g, '')}-${randomBytes(3).toString('hex')}`;
    const bytes = files.reduce((sum, file) => sum + file.bytes, 0);
    const record = { id, ...origin, files: files.length, bytes, createdAt };
    const staged = join(this.scratch, 'next');
    await writeFile(join(staged, 'files.json'), JSON.stringify(files), { flush: true });
    await writeFile(join(staged, 'revision.json'), JSON.stringify(record), { flush: true });
    await rename(staged, this.home(id));
    await this.activate(id);
    return record;
  }

  async activate(id: string): Promise<void> {
    await writeFile(join(this.scratch, 'active'), id, { flush: true });
    await rename(join(this.scratch, 'active'), join(this.dir, 'active'));
  }

  remove(id: string): Promise<void> {
    return rename(this.home(id), join(this.scratch, id));
  }

  private home(id: string): string {
    if (!RevisionId.safeParse(id).success) throw noSuchRevision(id);
    return join(this.dir, 'revisions', id);
  }
}

export function noSuchRevision(id: string): Refusal {
  return new Refusal(
    'not_found',
    say(
      `The data sources have no revision ${id}. It may have been pruned.`,
      `データソースにリビジョン ${id} はありません。削除された可能性があります。`,
    ),
  );
}

export async function unlessMissing<T>(reading: Promise<T>): Promise<T | null> {
  try {
    return await reading;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return null;
    throw error;
  }
}

export async function listFolder(dir: string): Promise<string[]> {
  return (await unlessMissing(readdir(dir))) ?? [];
}
