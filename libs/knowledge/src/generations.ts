import { randomUUID } from 'node:crypto';
import { type Generation, Refusal, say } from '@pxchat/contracts';
import type { IndexedFile } from './coverage';
import type { Database } from './database';
import { vectorSpaceOf } from './vectors';

/** Besides the pinned ones. The spare two cover a run that is being created while an indexing ends. */
const GENERATIONS_KEPT = 3;

export type NewGeneration = Pick<Generation, 'revision' | 'folder' | 'embeddingModel'>;

export class Generations {
  constructor(private readonly db: Database) {}

  /** Newest first. */
  async list(): Promise<Generation[]> {
    if (this.db.isUnused()) return [];
    const rows = await this.db.query<{ record: Generation }>(
      'SELECT record FROM kb_generations ORDER BY position DESC',
    );
    return rows.map(({ record }) => record);
  }

  async get(id: string): Promise<Generation> {
    const generation = (await this.list()).find((candidate) => candidate.id === id);
    if (generation) return generation;
    throw noSuchGeneration(id);
  }

  async current(): Promise<Generation | null> {
    return (await this.list()).find(({ status }) => status === 'completed') ?? null;
  }

  files(id: string): Promise<IndexedFile[]> {
    return this.db.query('SELECT path, sha256 FROM kb_files WHERE generation = $1 ORDER BY path', [id]);
  }

  async begin(origin: NewGeneration): Promise<Generation> {
    const generation: Generation = {
      id: randomUUID(),
      status: 'running',
      progress: { step: 'queued', done: 0, total: 0 },
      error: null,
      ...origin,
      files: 0,
      passages: 0,
      embedded: 0,
      createdAt: new Date().toISOString(),
      finishedAt: null,
    };
    const inserted = await this.db.query(
      `INSERT INTO kb_generations (id, status, record, space) VALUES ($1, 'running', $2, $3)
       ON CONFLICT DO NOTHING RETURNING id`,
      [generation.id, generation, origin.embeddingModel && vectorSpaceOf(origin.embeddingModel)],
    );
    if (inserted.length > 0) return generation;
    throw new Refusal(
      'conflict',
      say(
        'The knowledge base is already being indexed. Wait for that to finish, or cancel it.',
        'ナレッジベースはインデックスを作成中です。完了を待つか、キャンセルしてください。',
      ),
    );
  }

  /** Returns false, and changes nothing, once the indexing has ended. */
  async save(generation: Generation): Promise<boolean> {
    const saved = await this.db.query(
      `UPDATE kb_generations SET status = $2, record = $3 WHERE id = $1 AND status = 'running' RETURNING id`,
      [generation.id, generation.status, generation],
    );
    return saved.length > 0;
  }

  /** Drops old generations and failed indexings, then the vectors that only they used. */
  async retain(pinned: string[]): Promise<void> {
    await this.db.query(
      `DELETE FROM kb_generations WHERE status <> 'running' AND id <> ALL($1::uuid[]) AND id NOT IN (
         SELECT id FROM kb_generations WHERE status = 'completed' ORDER BY position DESC LIMIT ${GENERATIONS_KEPT}
       )`,
      [pinned],
    );
    await this.db.query(
      `DELETE FROM kb_vectors v WHERE NOT EXISTS (
         SELECT FROM kb_passages p JOIN kb_generations g ON g.id = p.generation WHERE g.space = v.space AND p.hash = v.hash
       )`,
    );
    // PGlite has no autovacuum: without this, what was deleted would stay on disk.
    await this.db.query('VACUUM kb_generations, kb_files, kb_passages, kb_postings, kb_signatures, kb_vectors');
  }
}

export function noSuchGeneration(id: string): Refusal {
  return new Refusal(
    'not_found',
    say(
      `The knowledge base has no finished generation ${id}. It keeps the newest ${GENERATIONS_KEPT} and those of runs in progress.`,
      `ナレッジベースに作成済みの世代 ${id} はありません。保持されるのは最新の ${GENERATIONS_KEPT} 世代と、進行中のランが使う世代です。`,
    ),
  );
}
