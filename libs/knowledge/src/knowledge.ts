import type { Citation, Generation, Message } from '@pxchat/contracts';
import type { IndexedFile } from './coverage';
import { Database, type KnowledgeConfig } from './database';
import { Generations, type NewGeneration, noSuchGeneration } from './generations';
import { type IndexOptions, Indexing } from './indexing';
import { type SearchOptions, Searcher } from './search';

const SEARCHERS_KEPT = 8;

/** Loads no driver and starts no database until something is indexed or searched. */
export function openKnowledge(config: KnowledgeConfig): Knowledge {
  return new Knowledge(new Database(config));
}

export class Knowledge {
  private readonly generations: Generations;
  private readonly searchers = new Map<string, Searcher>();

  constructor(private readonly db: Database) {
    this.generations = new Generations(db);
  }

  /** The newest completed generation: the one that a new run pins. */
  currentGeneration(): Promise<Generation | null> {
    return this.generations.current();
  }

  /** Refuses a generation that is not there. */
  generation(id: string): Promise<Generation> {
    return this.generations.get(id);
  }

  /** Newest first, with any that is running or has failed since the last completed one. */
  listGenerations(): Promise<Generation[]> {
    return this.generations.list();
  }

  indexedFiles(generation: string): Promise<IndexedFile[]> {
    return this.generations.files(generation);
  }

  /** Records a generation for `index` to fill. Refuses while another is running. */
  beginIndexing(origin: NewGeneration): Promise<Generation> {
    return this.generations.begin(origin);
  }

  /** Fills a generation and makes it the current one. After a crash, call it again: no stored vector is lost. */
  async index(id: string, options: IndexOptions, signal: AbortSignal): Promise<Generation> {
    const generation = await this.generation(id);
    if (generation.status !== 'running') return generation;
    return new Indexing(this.db, this.generations, generation, signal).run(options);
  }

  /** Ends an indexing that is still running. The current generation stays as it was. */
  async endIndexing(id: string, status: 'failed' | 'cancelled', error: Message | null): Promise<void> {
    const generation = (await this.listGenerations()).find((candidate) => candidate.id === id);
    if (generation) await this.generations.save({ ...generation, status, error, finishedAt: new Date().toISOString() });
  }

  /** Removes old generations, but none of `pinned`. */
  prune(pinned: string[]): Promise<void> {
    return this.generations.retain(pinned);
  }

  async search(generation: string, query: string, options: SearchOptions, signal: AbortSignal): Promise<Citation[]> {
    const searcher = this.searchers.get(generation) ?? (await this.openSearcher(generation));
    const citations = await searcher.search(query, options, signal);
    // A generation that was pruned must not pass for one with nothing to say.
    if (citations.length === 0) await this.generation(generation);
    return citations;
  }

  close(): Promise<void> {
    return this.db.close();
  }

  private async openSearcher(id: string): Promise<Searcher> {
    const generation = await this.generation(id);
    if (generation.status !== 'completed') throw noSuchGeneration(id);
    const searcher = await Searcher.open(this.db, generation);
    if (this.searchers.size >= SEARCHERS_KEPT) this.searchers.clear();
    this.searchers.set(id, searcher);
    return searcher;
  }
}
