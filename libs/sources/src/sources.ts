import { cp, mkdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  type ArchiveQuery,
  type ArchiveReport,
  type PruneReport,
  Refusal,
  type Revision,
  SOURCE_LIMITS,
  type SourceFile,
  type SourcePreview,
  type SourceQuery,
  type SourceTree,
  type SourcesStatus,
  say,
} from '@pxchat/contracts';
import { entriesOf, readStart } from './browse';
import { type SourcesOptions, readSourcesOptions } from './options';
import { about, folderPath, isWithin } from './paths';
import { addPin, livePins } from './pins';
import { RevisionFolder, noSuchRevision, unlessMissing } from './revision-folder';

/** Gives the revisions that runs in progress pin. */
type RunPins = () => Promise<string[]>;

/** Touches no file until it is used. Any number of processes may open one folder. */
export function openSources(dir: string, options: SourcesOptions = readSourcesOptions()): Sources {
  return new Sources(dir, options);
}

export class Sources {
  private readonly revisions: RevisionFolder;
  private readonly pinsDir: string;
  private readonly writeSwitch: string;

  constructor(
    private readonly dir: string,
    private readonly options: SourcesOptions,
  ) {
    this.revisions = new RevisionFolder(dir);
    this.pinsDir = join(dir, 'pins');
    this.writeSwitch = join(dir, 'writes-enabled');
  }

  activeRevision(): Promise<string | null> {
    return this.revisions.active();
  }

  /** The folder that tools see as `/sources`. */
  pathOf(revision: string): string {
    return this.revisions.pathOf(revision);
  }

  async has(id: string): Promise<boolean> {
    return (await this.revisions.record(id)) !== null;
  }

  /** Refuses a revision that is not there. */
  async revision(id: string): Promise<Revision> {
    const record = await this.revisions.record(id);
    if (!record) throw noSuchRevision(id);
    return { ...record, isActive: id === (await this.activeRevision()) };
  }

  /** In the order of their paths. */
  files(revision: string): Promise<SourceFile[]> {
    return this.revisions.files(revision);
  }

  read(revision: string, file: SourceFile): Promise<string> {
    return readFile(join(this.pathOf(revision), file.path), 'utf8');
  }

  async status(runPins: RunPins): Promise<SourcesStatus> {
    const activeRevision = await this.activeRevision();
    const pinned = await this.pinned(runPins);
    const records = await Promise.all((await this.revisions.ids()).map((id) => this.revisions.record(id)));
    return {
      activeRevision,
      revisions: records
        .filter((record) => record !== null)
        .map((record) => ({ ...record, isActive: record.id === activeRevision, isPinned: pinned.has(record.id) })),
      maxInactiveRevisions: this.options.maxInactiveRevisions,
      writes: { enabled: await this.writesEnabled(), isFixed: this.options.writesEnabled !== undefined },
    };
  }

  async tree(query: SourceQuery): Promise<SourceTree> {
    const { revision, path, files } = await this.locate(query);
    const entries = entriesOf(files, path);
    if (entries.length === 0 && path !== '') {
      throw new Refusal(
        'not_found',
        about(path, say('is not a folder in /sources', 'というフォルダーは /sources にありません')),
      );
    }
    return { revision, path, entries };
  }

  async preview(query: SourceQuery): Promise<SourcePreview> {
    const { revision, path, files } = await this.locate(query);
    const file = files.find((candidate) => candidate.path === path);
    if (!revision || !file) {
      throw new Refusal(
        'not_found',
        about(path, say('is not a file in /sources', 'というファイルは /sources にありません')),
      );
    }
    const text = await readStart(join(this.pathOf(revision), path));
    return { revision, path, bytes: file.bytes, text, isCut: file.bytes > SOURCE_LIMITS.previewBytes };
  }

  /** Keeps the active revision from being pruned while `work` runs, as for a chat request. */
  async withActiveRevision<T>(work: (revision: string | null) => Promise<T>): Promise<T> {
    for (;;) {
      const revision = await this.activeRevision();
      if (revision === null) return work(null);
      const release = await addPin(this.pinsDir, revision);
      try {
        // A revision that is still active once pinned cannot be in a prune, so this needs no lock.
        if (revision === (await this.activeRevision())) return await work(revision);
      } finally {
        await release();
      }
    }
  }

  /** Keeps any revision from being pruned while `work` runs. Refuses one that is not there. */
  async withRevision<T>(revision: string, work: () => Promise<T>): Promise<T> {
    await this.revision(revision);
    const release = await addPin(this.pinsDir, revision);
    try {
      // A prune that began before the pin may be about to take an inactive revision, so that has to wait its turn.
      if (revision !== (await this.activeRevision())) await this.revisions.exclusively(() => this.revision(revision));
      return await work();
    } finally {
      await release();
    }
  }

  async switchWrites(enabled: boolean): Promise<void> {
    const fixed = this.options.writesEnabled;
    if (fixed === enabled) return;
    if (fixed !== undefined) throw writesFixed(fixed);
    await mkdir(this.dir, { recursive: true });
    await (enabled ? writeFile(this.writeSwitch, '') : rm(this.writeSwitch, { force: true }));
  }

  /** Makes a new active revision of the active one and the archive, or refuses and changes nothing. */
  importArchive(bytes: Buffer, query: ArchiveQuery = {}): Promise<ArchiveReport> {
    return this.write(async () => {
      const into = folderPath(query.into);
      await this.refuseAtBound();
      const active = await this.activeRevision();
      const base = active ? { dir: this.pathOf(active), files: await this.files(active) } : { dir: '', files: [] };
      const { unpack } = await import('./unpack');
      const { files, counts } = await unpack(bytes, { ...query, into }, base, this.revisions.stagingPath);
      const record = await this.revisions.commit(
        { change: 'import', archiveName: query.fileName ?? null, folder: into },
        files,
      );
      return { revision: { ...record, isActive: true }, ...counts };
    });
  }

  /** Makes a new active revision without a file or folder. The older ones still hold it. */
  remove(typed: string): Promise<Revision> {
    return this.write(async () => {
      const { revision, path, files } = await this.locate({ path: typed });
      const kept = files.filter((file) => file.path !== path && !isWithin(path, file.path));
      if (!revision || kept.length === files.length) {
        throw new Refusal('not_found', about(path, say('is not in /sources', 'は /sources にありません')));
      }
      await this.refuseAtBound();
      const { linkFiles } = await import('./unpack');
      await linkFiles({ dir: this.pathOf(revision), files: kept }, this.revisions.stagingPath);
      const record = await this.revisions.commit({ change: 'removal', archiveName: null, folder: path }, kept);
      return { ...record, isActive: true };
    });
  }

  activate(id: string): Promise<Revision> {
    return this.write(async () => {
      const revision = await this.revision(id);
      await this.revisions.activate(id);
      return { ...revision, isActive: true };
    });
  }

  /** Removes the chosen revisions, all or none; with none chosen, every one that is neither active nor pinned. */
  prune(runPins: RunPins, chosen?: string[]): Promise<PruneReport> {
    return this.write(async () => {
      const active = await this.activeRevision();
      const pinned = await this.pinned(runPins);
      for (const id of chosen ?? []) {
        await this.revision(id);
        if (id === active || pinned.has(id)) throw inUse(id);
      }
      const inactive = [...new Set(chosen ?? (await this.revisions.ids()))].filter((id) => id !== active);
      const removed = inactive.filter((id) => !pinned.has(id));
      for (const id of removed) await this.revisions.remove(id);
      return { removed, pinned: inactive.filter((id) => pinned.has(id)) };
    });
  }

  /** Copies every revision into a new folder, as of one moment. */
  copyTo(dir: string): Promise<void> {
    // Closing the lock's file, as a copy would, drops the lock.
    const leftOut = ['lock', 'scratch', 'pins'].map((name) => join(this.dir, name));
    return this.revisions.exclusively(() =>
      cp(this.dir, dir, { recursive: true, filter: (path) => !leftOut.includes(path) }),
    );
  }

  /** A run is stored while its revision is pinned here. Read in this order, it is seen in one place or the other. */
  private async pinned(runPins: RunPins): Promise<Set<string>> {
    const shortLived = await livePins(this.pinsDir);
    return new Set([...shortLived, ...(await runPins())]);
  }

  private async locate(query: SourceQuery): Promise<{ revision: string | null; path: string; files: SourceFile[] }> {
    const revision = query.revision ?? (await this.activeRevision());
    return { revision, path: folderPath(query.path), files: revision ? await this.files(revision) : [] };
  }

  private async writesEnabled(): Promise<boolean> {
    return this.options.writesEnabled ?? (await unlessMissing(stat(this.writeSwitch))) !== null;
  }

  private async write<T>(work: () => Promise<T>): Promise<T> {
    if (await this.writesEnabled()) return this.revisions.exclusively(work);
    if (this.options.writesEnabled === false) throw writesFixed(false);
    throw new Refusal(
      'forbidden',
      say(
        'Writes to the data sources are off. Switch them on with `pxeval sources writes on` or on the Data sources page, or set PXCHAT_SOURCES_WRITE_ENABLED=1.',
        'データソースへの書き込みは無効です。データソース画面か `pxeval sources writes on` で有効にするか、PXCHAT_SOURCES_WRITE_ENABLED=1 を設定してください。',
      ),
    );
  }

  private async refuseAtBound(): Promise<void> {
    const bound = this.options.maxInactiveRevisions;
    // After the change, every revision that is there now would be inactive.
    if ((await this.revisions.ids()).length <= bound) return;
    throw new Refusal(
      'conflict',
      say(
        `This would leave more inactive revisions than the ${bound} allowed. Remove old ones with \`pxeval sources prune\`, or raise PXCHAT_DATA_SOURCES_MAX_INACTIVE_REVISIONS.`,
        `この変更を行うと、過去のリビジョンが上限の ${bound} 件を超えます。古いリビジョンを削除するか、PXCHAT_DATA_SOURCES_MAX_INACTIVE_REVISIONS を増やしてください。`,
      ),
    );
  }
}

function writesFixed(enabled: boolean): Refusal {
  const setting = `PXCHAT_SOURCES_WRITE_ENABLED=${Number(enabled)}`;
  return new Refusal(
    'forbidden',
    say(
      `The server’s ${setting} keeps writes to the data sources ${enabled ? 'on' : 'off'}.`,
      `サーバーの ${setting} により、データソースへの書き込みは${enabled ? '有効' : '無効'}に固定されています。`,
    ),
  );
}

function inUse(id: string): Refusal {
  return new Refusal(
    'conflict',
    say(
      `Revision ${id} is active, or pinned by a run, chat or indexing in progress. Nothing was pruned.`,
      `リビジョン ${id} は現在有効であるか、進行中のラン・チャット・インデックス作成が使用しています。何も削除していません。`,
    ),
  );
}
