import {
  type Coverage,
  type FrozenModel,
  type Generation,
  type IndexRequest,
  type KnowledgeStatus,
  type Message,
  Refusal,
  say,
} from '@pxchat/contracts';
import { type Corpus, coverageOf, vectorSpaceOf } from '@pxchat/knowledge';
import { folderPath, isWithin } from '@pxchat/sources';
import { freezeModel } from './model-access';
import type { PinnedData } from './pinned-data';

const PENDING = 'pendingIndexing';

type Pending = Pick<Generation, 'id' | 'revision'>;

/**
 * Takes a revision into the knowledge base. An unfinished indexing is also noted in the eval store,
 * so that it can be looked for at any time without starting the embedded Postgres.
 */
export class Indexer {
  constructor(private readonly data: PinnedData) {}

  pending(): Promise<Pending | null> {
    return this.data.store.settings.get(PENDING);
  }

  async status(): Promise<KnowledgeStatus> {
    const generations = await this.data.knowledge.listGenerations();
    const running = generations.find(({ status }) => status === 'running');
    // The note is missing if the API was killed between its two writes, or the store is from a backup.
    if (running && running.id !== (await this.pending())?.id) await this.note(running);
    const current = generations.find(({ status }) => status === 'completed') ?? null;
    return { current, generations, coverage: await this.coverage(current) };
  }

  /** Of the active revision. */
  async coverage(generation: Generation | null): Promise<Coverage> {
    const { sources, knowledge } = this.data;
    const files = await sources.withActiveRevision(async (revision) => (revision ? sources.files(revision) : []));
    const [wanted, used] = [await this.defaultModel(), generation?.embeddingModel];
    const isUsed = wanted && used && vectorSpaceOf(wanted) === vectorSpaceOf(used);
    return {
      ...coverageOf(files, generation ? await knowledge.indexedFiles(generation.id) : []),
      unusedModel: wanted && !isUsed ? wanted.name : null,
    };
  }

  /** Records a generation for a worker to fill. */
  async begin(request: IndexRequest): Promise<Generation> {
    const { sources, knowledge } = this.data;
    const revision = request.revision ?? (await sources.activeRevision());
    const folder = folderPath(request.folder);
    if (!revision) {
      throw new Refusal(
        'conflict',
        say(
          'There is nothing to index: /sources is empty. Import a ZIP first.',
          '/sources が空のため、インデックスを作成できません。先に ZIP を取り込んでください。',
        ),
      );
    }
    const { current } = await this.status();
    const indexed = current ? await knowledge.indexedFiles(current.id) : [];
    // A folder that is gone can be indexed once more, to drop its passages. `tree` refuses any other unknown one.
    if (!indexed.some(({ path }) => isWithin(folder, path))) await sources.tree({ revision, path: folder });
    return sources.withRevision(revision, async () => {
      const generation = await knowledge.beginIndexing({ revision, folder, embeddingModel: await this.defaultModel() });
      await this.note(generation);
      return generation;
    });
  }

  /** May be repeated at any time. What users can mend ends the indexing with its reason; any other error is thrown. */
  async fill(id: string, signal: AbortSignal): Promise<void> {
    const { sources, knowledge, embed } = this.data;
    try {
      const { revision } = await knowledge.generation(id);
      const corpus: Corpus = { files: await sources.files(revision), read: (file) => sources.read(revision, file) };
      await knowledge.index(id, { corpus, embed }, signal);
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof Refusal) return this.end(id, 'failed', error.text);
      throw error;
    }
    await this.forget(id);
    await knowledge.prune(await this.data.inUse('knowledgeGeneration'));
  }

  fail(id: string): Promise<void> {
    const reason = say(
      'The indexing stopped on an internal error, which the worker’s log shows.',
      '内部エラーでインデックス作成が停止しました。詳細はワーカーのログにあります。',
    );
    return this.end(id, 'failed', reason);
  }

  /** One that has already ended stays as it is. The worker stops at its next report of progress. */
  async cancel(id: string): Promise<Generation> {
    await this.end(id, 'cancelled', null);
    return this.data.knowledge.generation(id);
  }

  private async end(id: string, status: 'failed' | 'cancelled', reason: Message | null): Promise<void> {
    await this.data.knowledge.endIndexing(id, status, reason);
    await this.forget(id);
  }

  private async defaultModel(): Promise<FrozenModel | null> {
    const row = await this.data.store.models.defaultFor('embedding');
    return row && freezeModel(row);
  }

  private note({ id, revision }: Pending): Promise<void> {
    return this.data.store.settings.set(PENDING, { id, revision });
  }

  private forget(id: string): Promise<void> {
    const { store } = this.data;
    return store.transaction('settings', async () => {
      if ((await this.pending())?.id === id) await store.settings.set(PENDING, null);
    });
  }
}
