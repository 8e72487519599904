import { hash } from 'node:crypto';
import { type FrozenModel, Refusal, say } from '@pxchat/contracts';
import { chunk } from 'es-toolkit';
import type { Database } from './database';

const TEXTS_PER_CALL = 64;
const CALLS_AT_ONCE = 4;
/** How many passages, chosen by their signatures, are compared exactly. */
const SHORTLIST = 1000;

export type Embed = (model: FrozenModel, texts: string[], signal: AbortSignal) => Promise<number[][]>;

/** Vectors can be compared, and reused, only within one space. A profile's prices or key do not change it. */
export function vectorSpaceOf({ id, api, baseUrl, model, parameters }: FrozenModel): string {
  return hash('sha256', JSON.stringify([id, api, baseUrl, model, parameters.extra ?? {}])).slice(0, 16);
}

/** The vectors of one generation. Each is stored once for its text, and shared by all generations. */
export class VectorIndex {
  private readonly space: string;

  constructor(
    private readonly db: Database,
    private readonly generation: string,
    private readonly model: FrozenModel,
  ) {
    this.space = vectorSpaceOf(model);
  }

  /** Embeds the texts that have no vector yet and returns their number. What is stored survives a failure. */
  async build(
    embed: Embed,
    report: (done: number, total: number) => Promise<void>,
    signal: AbortSignal,
  ): Promise<number> {
    const missing = await this.db.query<{ ordinal: number }>(
      `SELECT min(ordinal) AS ordinal FROM kb_passages p
       WHERE generation = $1 AND NOT EXISTS (SELECT FROM kb_vectors v WHERE v.space = $2 AND v.hash = p.hash)
       GROUP BY hash ORDER BY 1`,
      [this.generation, this.space],
    );
    const ordinals = missing.map(({ ordinal }) => ordinal);
    let done = 0;
    for (const round of chunk(chunk(ordinals, TEXTS_PER_CALL), CALLS_AT_ONCE)) {
      await report(done, ordinals.length);
      const calls = await Promise.allSettled(round.map((batch) => this.store(batch, embed, signal)));
      const failed = calls.find((call) => call.status === 'rejected');
      if (failed) throw failed.reason;
      done += round.flat().length;
    }
    await this.sign();
    return done;
  }

  /** The cosine similarity of the nearest passages and of those in `also`, best first. */
  async similarities(query: number[], also: number[]): Promise<{ ordinal: number; similarity: number }[]> {
    await this.refuseOtherSize([query]);
    return this.db.query(
      `WITH shortlist AS (
         (SELECT ordinal FROM kb_signatures WHERE generation = $1
          ORDER BY signature <~> (
            SELECT binary_quantize(l2_normalize($3::vector) - centre) FROM kb_generations WHERE id = $1
          ), ordinal LIMIT ${SHORTLIST})
         UNION SELECT unnest($4::int[])
       )
       SELECT ordinal, (
         SELECT inner_product(v.vector, l2_normalize($3::vector)) FROM kb_passages p JOIN kb_vectors v USING (hash)
         WHERE p.generation = $1 AND p.ordinal = shortlist.ordinal AND v.space = $2
       ) AS similarity FROM shortlist ORDER BY 2 DESC, 1`,
      [this.generation, this.space, JSON.stringify(query), also],
    );
  }

  private async store(ordinals: number[], embed: Embed, signal: AbortSignal): Promise<void> {
    const passages = await this.db.query<{ hash: string; text: string }>(
      'SELECT hash, text FROM kb_passages WHERE generation = $1 AND ordinal = ANY($2)',
      [this.generation, ordinals],
    );
    const texts = passages.map(({ text }) => text);
    const vectors = await embed(this.model, texts, signal);
    await this.refuseOtherSize(vectors);
    await this.db.query(
      `INSERT INTO kb_vectors (space, hash, vector)
       SELECT $1, hash, l2_normalize(vector::vector) FROM unnest($2::text[], $3::text[]) AS new (hash, vector)
       ON CONFLICT DO NOTHING`,
      [this.space, passages.map((passage) => passage.hash), vectors.map((vector) => JSON.stringify(vector))],
    );
  }

  /**
   * A signature has one bit for each dimension: on which side of the generation's centre the vector lies.
   * Scanning them is quick, needs no index to be built, and gives the same passages every time.
   */
  private async sign(): Promise<void> {
    const vectors = 'kb_passages p JOIN kb_vectors v ON p.generation = $1 AND v.space = $2 AND v.hash = p.hash';
    await this.db.query(
      `WITH centred AS (
         UPDATE kb_generations SET centre = (SELECT avg(v.vector) FROM ${vectors}) WHERE id = $1 RETURNING centre
       )
       INSERT INTO kb_signatures (generation, ordinal, signature)
       SELECT $1, p.ordinal, binary_quantize(v.vector - (SELECT centre FROM centred)) FROM ${vectors}
       ON CONFLICT DO NOTHING`,
      [this.generation, this.space],
    );
  }

  private async refuseOtherSize(vectors: number[][]): Promise<void> {
    const [stored] = await this.db.query<{ size: number }>(
      'SELECT vector_dims(vector) AS size FROM kb_vectors WHERE space = $1 ORDER BY hash LIMIT 1',
      [this.space],
    );
    const size = stored?.size ?? vectors[0]?.length;
    const other = vectors.find(({ length }) => length !== size);
    if (!other) return;
    const { name } = this.model;
    throw new Refusal(
      'conflict',
      say(
        `The embedding model "${name}" now gives ${other.length} dimensions, not ${size}. Add it as a new profile, make that the default and index again.`,
        `埋め込みモデル「${name}」の次元数が ${size} から ${other.length} に変わりました。新しいモデルとして追加して既定に設定し、インデックスを作り直してください。`,
      ),
    );
  }
}
