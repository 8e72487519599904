import type { Citation, Generation } from '@pxchat/contracts';
import type { Database } from './database';
import { KeywordIndex } from './keywords';
import { type Embed, VectorIndex } from './vectors';

/** How many passages each of the two searches puts forward. */
const CANDIDATES = 100;
/** Meaning decides between passages that match the words about equally well, or hardly at all. */
const VECTOR_WEIGHT = 0.15;

export interface SearchOptions {
  limit: number;
  /** Called with the generation's own model. Without either, the search is by keywords alone. */
  embed?: Embed;
}

interface Scored {
  ordinal: number;
  score: number;
}

/** Searches one generation. Since that never changes, a searcher can be kept. */
export class Searcher {
  private constructor(
    private readonly db: Database,
    private readonly generation: Generation,
    private readonly keywords: KeywordIndex,
  ) {}

  static async open(db: Database, generation: Generation): Promise<Searcher> {
    return new Searcher(db, generation, await KeywordIndex.open(db, generation.id));
  }

  async search(query: string, { limit, embed }: SearchOptions, signal: AbortSignal): Promise<Citation[]> {
    const { id, embeddingModel } = this.generation;
    const [scores, vector] = await Promise.all([
      this.keywords.scores(query),
      embeddingModel && embed?.(embeddingModel, [query], signal).then(([first]) => first),
    ]);
    signal.throwIfAborted();
    let ranked = best(scores, Math.max(limit, CANDIDATES));
    if (embeddingModel && vector) {
      const matches = ranked.map(({ ordinal }) => ordinal);
      ranked = fuse(scores, await new VectorIndex(this.db, id, embeddingModel).similarities(vector, matches));
    }
    return this.db.query<Citation>(
      `SELECT '/sources/' || path AS source, text FROM kb_passages
       WHERE generation = $1 AND ordinal = ANY($2::int[]) ORDER BY array_position($2::int[], ordinal)`,
      [id, ranked.slice(0, limit).map(({ ordinal }) => ordinal)],
    );
  }
}

/** The highest scores above zero, best first and in the order of the files where they tie. */
function best(scores: Float32Array, count: number): Scored[] {
  const top: Scored[] = [];
  let floor = 0;
  scores.forEach((score, ordinal) => {
    if (score <= floor) return;
    top.splice(top.findLastIndex((higher) => higher.score >= score) + 1, 0, { ordinal, score });
    if (top.length > count) floor = top.pop()?.score ?? 0;
  });
  return top;
}

/**
 * Adds the two scores. Fusing ranks instead would let a small embedding model outvote an exact match.
 * Each model has its own range of similarities, so they are measured against the spread among the nearest passages.
 */
function fuse(keywordScores: Float32Array, nearest: { ordinal: number; similarity: number }[]): Scored[] {
  const top = nearest[0]?.similarity ?? 0;
  const spread = top - (nearest.slice(0, CANDIDATES).at(-1)?.similarity ?? 0) || 1;
  return nearest
    .map(({ ordinal, similarity }) => ({
      ordinal,
      score: (keywordScores[ordinal] ?? 0) + VECTOR_WEIGHT * Math.max(-1, (similarity - top) / spread),
    }))
    .sort((a, b) => b.score - a.score);
}
