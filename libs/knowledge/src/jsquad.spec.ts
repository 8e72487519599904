import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import type { FrozenModel } from '@pxchat/contracts';
import { mean } from 'es-toolkit';
import { openKnowledge } from './knowledge';
import { NEVER, embeddedDatabase, embeddingProfile, indexTexts } from './knowledge.fixture';
import type { Embed } from './vectors';

// Opt-in: docs/data-sources.md says how to run it.
const { PXCHAT_TEST_DATA: dataDir, PXCHAT_TEST_EMBEDDING_URL: embeddingUrl } = process.env;

interface JSquad {
  data: { paragraphs: { context: string; qas: { question: string }[] }[] }[];
}

const embed: Embed = async (m, input) => {
  const r = await fetch(`${m.baseUrl}/embeddings`, { method: 'POST', body: JSON.stringify({ input }) });
  return ((await r.json()) as any).data.map((d: any) => d.embedding);
};

(dataDir ? it : it.skip)(
  'reaches nDCG@10 of 0.94 on JSQuAD by keywords alone, and no less with an embedding model',
  async () => {
    const { data } = JSON.parse(readFileSync(join(String(dataDir), 'jsquad-valid-v1.3.json'), 'utf8')) as JSquad;
    const paragraphs = data.flatMap((article) => article.paragraphs);
    const files = Object.fromEntries(paragraphs.map(({ context }, n) => [`p${n}`, context.replace(' [SEP] ', '\n')]));
    const { config, drop } = await embeddedDatabase();
    const knowledge = openKnowledge(config);
    const model = embeddingUrl ? embeddingProfile(embeddingUrl) : undefined;
    const { id } = await indexTexts(knowledge, files, { model, embed });

    async function ndcg(embedQuery?: (model: FrozenModel, query: string) => Promise<number[]>): Promise<number> {
      const gains: number[] = [];
      for (const [n, { qas }] of paragraphs.entries()) {
        for (const { question } of qas) {
          const citations = await knowledge.search(id, question, { limit: 10, embedQuery }, NEVER);
          const rank = citations.findIndex(({ source }) => source === `/sources/p${n}`) + 1;
          gains.push(rank === 0 ? 0 : 1 / Math.log2(rank + 1));
        }
      }
      return mean(gains);
    }

    const keywords = await ndcg();
    const fused = model && (await ndcg(async (used, query) => (await embed(used, [query], NEVER)).flat()));
    await knowledge.close();
    await drop();
    console.info('nDCG@10', { keywords, fused });
    expect(keywords).toBeGreaterThanOrEqual(0.94);
    if (fused !== undefined) expect(fused).toBeGreaterThanOrEqual(keywords);
  },
  1_800_000,
);
