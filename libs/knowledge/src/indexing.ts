import { hash } from 'node:crypto';
import { DEMO, type Generation, type IndexProgress, Refusal, type SourceFile, say } from '@pxchat/contracts';
import { isWithin } from '@pxchat/sources';
import { passagesOf } from './chunking';
import type { IndexedFile } from './coverage';
import type { Database } from './database';
import type { Generations } from './generations';
import { KeywordIndexWriter } from './keywords';
import { type Embed, VectorIndex } from './vectors';

const PASSAGES_PER_INSERT = 500;

/** The files of the revision that is being indexed. */
export interface Corpus {
  files: SourceFile[];
  read(file: SourceFile): Promise<string>;
}

export interface IndexOptions {
  corpus: Corpus;
  embed: Embed;
}

interface Passage {
  path: string;
  text: string;
}

/** One attempt at filling a generation. Every attempt writes the same rows, so a repeat or an overlap does no harm. */
export class Indexing {
  private readonly keywords: KeywordIndexWriter;
  private passages = 0;
  private unwritten: Passage[] = [];

  constructor(
    private readonly db: Database,
    private readonly generations: Generations,
    private readonly generation: Generation,
    private readonly signal: AbortSignal,
  ) {
    this.keywords = new KeywordIndexWriter(db, generation.id);
  }

  async run({ corpus, embed }: IndexOptions): Promise<Generation> {
    const { id, folder, embeddingModel } = this.generation;
    const files = corpus.files.filter(({ path }) => isWithin(folder, path));
    const carried =
      folder === '' ? [] : await this.carryOtherFolders(corpus, { step: 'reading', done: 0, total: files.length });
    for (const [done, file] of files.entries()) {
      for (const text of passagesOf(file.path, await corpus.read(file))) {
        await this.add({ path: file.path, text }, { step: 'reading', done, total: files.length });
      }
    }
    await this.writePassages();
    await this.keywords.finish();
    const indexed = [...carried, ...files];
    await this.db.query(
      'INSERT INTO kb_files (generation, path, sha256) SELECT $1, * FROM unnest($2::text[], $3::text[]) ON CONFLICT DO NOTHING',
      [id, indexed.map(({ path }) => path), indexed.map(({ sha256 }) => sha256)],
    );
    // Without statistics the planner takes a new generation for an empty one, and scans it for every lookup.
    await this.db.query('ANALYZE kb_passages (generation, ordinal), kb_postings (generation, term)');

    const report = (done: number, total: number): Promise<void> => this.report({ step: 'embedding', done, total });
    const vectors = embeddingModel && new VectorIndex(this.db, id, embeddingModel);
    const completed: Generation = {
      ...this.generation,
      status: 'completed',
      progress: { step: 'done', done: this.passages, total: this.passages },
      files: indexed.length,
      passages: this.passages,
      embedded: (await vectors?.build(embed, report, this.signal)) ?? 0,
      finishedAt: new Date().toISOString(),
    };
    await this.save(completed);
    return completed;
  }

  private async carryOtherFolders(corpus: Corpus, progress: IndexProgress): Promise<IndexedFile[]> {
    const base = await this.generations.current();
    if (!base) return [];
    // The demo's passages leave with its files, whichever folder is indexed.
    const hasDemo = corpus.files.some(({ path }) => isWithin(DEMO, path));
    const renewed = [this.generation.folder, ...(hasDemo ? [] : [DEMO])];
    const isOutside = ({ path }: { path: string }): boolean => !renewed.some((folder) => isWithin(folder, path));
    for (let from = 0; from < base.passages; from += PASSAGES_PER_INSERT) {
      const page = await this.db.query<Passage>(
        'SELECT path, text FROM kb_passages WHERE generation = $1 AND ordinal >= $2 AND ordinal < $3 ORDER BY ordinal',
        [base.id, from, from + PASSAGES_PER_INSERT],
      );
      for (const passage of page.filter(isOutside)) await this.add(passage, progress);
    }
    return (await this.generations.files(base.id)).filter(isOutside);
  }

  private async add(passage: Passage, progress: IndexProgress): Promise<void> {
    this.unwritten.push(passage);
    // A file's name often says what it is about, and its text does not.
    await this.keywords.add(`${passage.path.replace(/\.\w+$/, '')}\n${passage.text}`);
    if (this.unwritten.length < PASSAGES_PER_INSERT) return;
    await this.writePassages();
    await this.report(progress);
  }

  private async writePassages(): Promise<void> {
    const batch = this.unwritten;
    await this.db.query(
      `INSERT INTO kb_passages (generation, ordinal, path, hash, text)
       SELECT $1, $2 + n - 1, path, hash, text
       FROM unnest($3::text[], $4::text[], $5::text[]) WITH ORDINALITY AS new (path, hash, text, n)
       ON CONFLICT DO NOTHING`,
      [
        this.generation.id,
        this.passages,
        batch.map(({ path }) => path),
        batch.map(({ text }) => hash('sha256', text, 'base64')),
        batch.map(({ text }) => text),
      ],
    );
    this.passages += batch.length;
    this.unwritten = [];
  }

  private report(progress: IndexProgress): Promise<void> {
    return this.save({ ...this.generation, progress });
  }

  private async save(generation: Generation): Promise<void> {
    this.signal.throwIfAborted();
    if (await this.generations.save(generation)) return;
    throw new Refusal('conflict', say('The indexing has already ended.', 'インデックス作成はすでに終了しています。'));
  }
}
