import { chunk } from 'es-toolkit';
import type { Database } from './database';
import { PostingList, readPostings } from './postings';
import { termsOf } from './terms';

// Postgres's own text search does not split Japanese and has no BM25, so the inverted index is a table of ours.

const K1 = 1.2;
const B = 0.75;
/** The index is written in parts of this size, which bounds the memory that building it takes. */
const PART = { terms: 400_000, postings: 20_000_000 };
const TERMS_PER_INSERT = 5000;

export class KeywordIndexWriter {
  private lists = new Map<string, PostingList>();
  private postings = 0;
  private part = 0;
  private readonly lengths: number[] = [];

  constructor(
    private readonly db: Database,
    private readonly generation: string,
  ) {}

  /** Passages are numbered from 0, in the order they are added. */
  async add(text: string): Promise<void> {
    const terms = termsOf(text);
    const counts = countOf(terms);
    for (const [term, count] of counts) {
      let list = this.lists.get(term);
      if (!list) this.lists.set(term, (list = new PostingList()));
      list.add(this.lengths.length, count);
    }
    this.lengths.push(terms.length);
    this.postings += counts.size;
    if (this.lists.size >= PART.terms || this.postings >= PART.postings) await this.writePart();
  }

  async finish(): Promise<void> {
    await this.writePart();
    await this.db.query('UPDATE kb_generations SET lengths = $2 WHERE id = $1', [this.generation, this.lengths]);
  }

  private async writePart(): Promise<void> {
    for (const batch of chunk([...this.lists], TERMS_PER_INSERT)) {
      await this.db.query(
        `INSERT INTO kb_postings (generation, part, term, passages, list)
         SELECT $1, $2, * FROM unnest($3::text[], $4::int[], $5::bytea[]) ON CONFLICT DO NOTHING`,
        [
          this.generation,
          this.part,
          batch.map(([term]) => term),
          batch.map(([, list]) => list.passages),
          batch.map(([, list]) => list.bytes()),
        ],
      );
    }
    this.lists = new Map();
    this.postings = 0;
    this.part++;
  }
}

export class KeywordIndex {
  private constructor(
    private readonly db: Database,
    private readonly generation: string,
    /** BM25's allowance for each passage's length. */
    private readonly damping: Float32Array,
  ) {}

  static async open(db: Database, generation: string): Promise<KeywordIndex> {
    const [row] = await db.query<{ lengths: number[] }>(
      'SELECT to_json(lengths) AS lengths FROM kb_generations WHERE id = $1',
      [generation],
    );
    const lengths = row?.lengths ?? [];
    const mean = lengths.reduce((sum, length) => sum + length, 0) / lengths.length;
    const damping = Float32Array.from(lengths, (length) => K1 * (1 - B + (B * length) / mean));
    return new KeywordIndex(db, generation, damping);
  }

  /**
   * Each passage's BM25 score, as a share of what a passage with every term of the query would get.
   * So a stray word in common stays a weak match, even where it is the best one.
   */
  async scores(query: string): Promise<Float32Array> {
    const { damping } = this;
    const terms = [...new Set(termsOf(query))];
    const rows = await this.db.query<{ term: string; passages: number; list: Buffer }>(
      'SELECT term, passages, list FROM kb_postings WHERE generation = $1 AND term = ANY($2) ORDER BY term, part',
      [this.generation, terms],
    );
    const holders = new Map<string, number>();
    for (const { term, passages } of rows) holders.set(term, (holders.get(term) ?? 0) + passages);
    const rarity = (term: string): number => Math.log((damping.length + 1) / ((holders.get(term) ?? 0) + 0.5));
    const ideal = terms.reduce((sum, term) => sum + rarity(term), 0);
    const scores = new Float32Array(damping.length);
    for (const { term, list } of rows) {
      const weight = (rarity(term) * (K1 + 1)) / ideal;
      readPostings(list, (ordinal, count) => {
        scores[ordinal] = (scores[ordinal] ?? 0) + (weight * count) / (count + (damping[ordinal] ?? 0));
      });
    }
    return scores;
  }
}

function countOf(terms: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}
