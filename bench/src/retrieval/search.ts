import { hash, randomUUID } from 'node:crypto';
import type { FrozenModel } from '@pxchat/contracts';
import { type Corpus, type Embed, openKnowledge } from '@pxchat/knowledge';
import { median, range } from 'es-toolkit';
import { Prose } from '../prose';

const PASSAGES_PER_FILE = 20;
const WORDS = { passage: 60, query: 8 };
const QUERIES = 50;
const DIMENSIONS = 384;
const NEVER = new AbortController().signal;

export interface SearchTimes {
  keywordsMs: number;
  fusedMs: number;
}

/** Indexes made-up passages in the embedded Postgres, and returns what times searches of them and then closes it. */
export async function prepareSearch(dataDir: string, passages: number): Promise<() => Promise<SearchTimes>> {
  const prose = new Prose(1);
  // The model's own time is not ours to measure, so vectors are drawn here.
  const embed: Embed = async (_, texts) =>
    texts.map(() => Array.from({ length: DIMENSIONS }, () => Math.round(prose.random() * 200 - 100)));
  const knowledge = openKnowledge({ dataDir, postgresUrl: undefined });
  const { id } = await knowledge.beginIndexing({ revision: 'bench', folder: '', embeddingModel: profile() });
  const generation = await knowledge.index(id, { corpus: corpusOf(prose, passages), embed }, NEVER);
  if (generation.passages !== passages) throw new Error(`Indexed ${generation.passages} passages, not ${passages}`);

  const queries = range(QUERIES).map((number) => prose.sentence(number, WORDS.query));
  const time = async (options: { embed?: Embed }): Promise<number> => {
    const times: number[] = [];
    for (const query of queries) {
      const startedAt = performance.now();
      const found = await knowledge.search(id, query, { limit: 5, ...options }, NEVER);
      times.push(performance.now() - startedAt);
      if (found.length === 0) throw new Error(`Nothing was found for "${query}"`);
    }
    return median(times);
  };
  return async () => {
    const times = { keywordsMs: await time({}), fusedMs: await time({ embed }) };
    await knowledge.close();
    return times;
  };
}

function corpusOf(prose: Prose, passages: number): Corpus {
  const paths = range(passages / PASSAGES_PER_FILE).map((number) => `wiki/${number}.md`);
  const section = (number: number): string =>
    `# ${prose.sentence(number, 3)}\n${prose.sentence(number, WORDS.passage)}\n`;
  return {
    files: paths.map((path) => ({ path, bytes: 0, sha256: hash('sha256', path) })),
    read: async () => range(PASSAGES_PER_FILE).map(section).join(''),
  };
}

function profile(): FrozenModel {
  const names = { id: randomUUID(), name: 'bench', model: 'bench' };
  return { ...names, api: 'openai-completions', baseUrl: '', parameters: {}, prices: null, concurrency: null };
}
