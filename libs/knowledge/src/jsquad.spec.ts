import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { embed as callModel } from '@pxchat/models';
import { mean } from 'es-toolkit';
import { openKnowledge } from './knowledge';
import { NEVER, embeddedDatabase, embeddingProfile, indexTexts } from './knowledge.fixture';
import type { Embed } from './vectors';

// Opt-in: docs/data-sources.md says how to run it.
const { PXCHAT_TEST_DATA: dataDir, PXCHAT_TEST_EMBEDDING_URL: url, PXCHAT_TEST_EMBEDDING_MODEL: name } = process.env;

interface JSquad {
  data: { paragraphs: { context: string; qas: { question: string }[] }[] }[];
}

const embed: Embed = (model, texts, signal) => callModel(model, undefined, texts, signal);

(dataDir ? it : it.skip)(
  'reaches nDCG@10 of 0.94 on JSQuAD by keywords alone, and no less with an embedding model',
  async () => {
    const { data } = JSON.parse(readFileSync(join(String(dataDir), 'jsquad-valid-v1.3.json'), 'utf8')) as JSquad;
    const paragraphs = data.flatMap((article) => article.paragraphs);
    const files = Object.fromEntries(paragraphs.map(({ context }, n) => [`p${n}`, context.replace(' [SEP] ', '\n')]));
    const { config, drop } = await embeddedDatabase();
    const knowledge = openKnowledge(config);
    const model = url ? embeddingProfile(url, name) : undefined;
    const { id } = await indexTexts(knowledge, files, { model, embed });

    async function measure(options: { embed?: Embed }) {
      const ranks: number[] = [];
      for (const [n, { qas }] of paragraphs.entries()) {
        for (const { question } of qas) {
          const citations = await knowledge.search(id, question, { limit: 10, ...options }, NEVER);
          ranks.push(citations.findIndex(({ source }) => source === `/sources/p${n}`) + 1);
        }
      }
      const recall = (k: number) => mean(ranks.map((rank) => Number(rank > 0 && rank <= k)));
      const ndcg = mean(ranks.map((rank) => rank && 1 / Math.log2(rank + 1)));
      return { ndcg, recallAt1: recall(1), recallAt10: recall(10) };
    }

    const keywords = await measure({});
    const fused = model && (await measure({ embed }));
    await knowledge.close();
    await drop();
    console.info({ keywords, fused });
    expect(keywords.ndcg).toBeGreaterThanOrEqual(0.94);
    if (fused) expect(fused.ndcg).toBeGreaterThanOrEqual(keywords.ndcg);
  },
  3_600_000,
);
