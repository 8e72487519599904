import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { type FrozenModel, type Generation, say } from '@pxchat/contracts';
import { createDatabase } from '@pxchat/testing';
import { coverageOf } from './coverage';
import { Database } from './database';
import { type Knowledge, openKnowledge } from './knowledge';
import {
  NEVER,
  type TestDatabase,
  corpusOf,
  embeddedDatabase,
  embeddingProfile,
  indexTexts,
} from './knowledge.fixture';
import type { Embed } from './vectors';

const WIKI = {
  'wiki/price.md': '# 料金\n基本料金は千円です。消費税を含みます。',
  'wiki/move.md': '# 引っ越し\nお引っ越しの手続きは３日前までにお願いします。',
  'faq/outage.md': '# Outages\nReport a blackout on 0120-555. Plan ＡＢＣ has no fees.',
};
const CONCEPTS = [/料金|cost/, /引っ越し|relocat/, /blackout|停電/];

/** A model that knows three concepts in two languages, and records what it is asked. */
function conceptModel(): { embed: Embed; asked: string[]; model: FrozenModel } {
  const asked: string[] = [];
  const embed: Embed = async (_, texts) => {
    asked.push(...texts);
    return texts.map((text) => CONCEPTS.map((concept) => (concept.test(text) ? 5 : 0)));
  };
  return { embed, asked, model: embeddingProfile() };
}

async function postgresDatabase(): Promise<TestDatabase> {
  // The server and its databases end with the tests.
  return { config: { dataDir: '', postgresUrl: await createDatabase() }, drop: async () => undefined };
}

describe.each([
  ['PGlite', embeddedDatabase],
  ['Postgres', postgresDatabase],
])('the knowledge base on %s', (_, newDatabase) => {
  let database: TestDatabase;
  let knowledge: Knowledge;
  beforeAll(async () => {
    database = await newDatabase();
    knowledge = openKnowledge(database.config);
  });
  afterAll(async () => {
    await knowledge.close();
    await database.drop();
  });

  async function find(generation: Generation, query: string, embed?: Embed): Promise<string[]> {
    const citations = await knowledge.search(generation.id, query, { limit: 3, embed }, NEVER);
    return citations.map(({ source }) => source.replace('/sources/', ''));
  }

  it('finds Japanese and English by keywords, whatever their width, case or number', async () => {
    const generation = await indexTexts(knowledge, WIKI);
    expect(generation).toMatchObject({ status: 'completed', files: 3, passages: 3, embedded: 0 });
    expect(await knowledge.search(generation.id, '基本料金は千円です', { limit: 1 }, NEVER)).toEqual([
      { source: '/sources/wiki/price.md', text: WIKI['wiki/price.md'] },
    ]);
    expect(await find(generation, '税')).toEqual(['wiki/price.md']);
    expect(await find(generation, '3日前')).toEqual(['wiki/move.md']);
    for (const query of ['abc', 'FEE', 'blackouts']) expect(await find(generation, query)).toEqual(['faq/outage.md']);
    for (const query of ['zebra', `'); --\0\ud83d`, '']) expect(await find(generation, query)).toEqual([]);
  });

  it('finds by meaning what shares no word, with the model that the generation was made with', async () => {
    const { embed, model } = conceptModel();
    const generation = await indexTexts(knowledge, WIKI, { model, embed });
    await indexTexts(knowledge, WIKI, conceptModel());
    const ownModel: Embed = (used, texts, signal) => {
      expect(used).toEqual(model);
      return embed(used, texts, signal);
    };
    expect(await find(generation, 'relocating')).toEqual([]);
    expect((await find(generation, 'relocating', ownModel))[0]).toBe('wiki/move.md');
    expect((await find(generation, '停電', ownModel))[0]).toBe('faq/outage.md');
    expect((await find(generation, '0120-555', ownModel))[0]).toBe('faq/outage.md');
    await expect(find(generation, 'cost', async () => [[1, 2]])).rejects.toThrow('now gives 2 dimensions, not 3');
  });

  it('embeds only what changed, and everything again for another model', async () => {
    const fake = conceptModel();
    await indexTexts(knowledge, WIKI, fake);
    fake.asked.length = 0;
    const edited = {
      ...WIKI,
      'wiki/price.md': `${WIKI['wiki/price.md']}\n# 割引\nあります`,
      copy: WIKI['wiki/move.md'],
    };
    expect(await indexTexts(knowledge, edited, fake)).toMatchObject({ passages: 5, embedded: 1 });
    expect(fake.asked).toEqual(['# 割引\nあります']);
    expect((await indexTexts(knowledge, edited, conceptModel())).embedded).toBe(4);
  });

  it('indexes one folder and keeps the others as they were indexed', async () => {
    await indexTexts(knowledge, WIKI);
    const revision = { 'wiki/price.md': '二千円', 'faq/outage.md': 'rewritten', 'rates.csv': 'a' };
    const generation = await indexTexts(knowledge, revision, { folder: 'wiki' });
    expect(await find(generation, 'blackout')).toEqual(['faq/outage.md']);
    expect(await find(generation, '手続き')).toEqual([]);
    expect(await find(generation, '二千円')).toEqual(['wiki/price.md']);
    expect(coverageOf(corpusOf(revision).files, await knowledge.indexedFiles(generation.id))).toEqual({
      files: 3,
      covered: 1,
      missing: { count: 1, paths: ['rates.csv'] },
      stale: { count: 1, paths: ['faq/outage.md'] },
      removed: { count: 0, paths: [] },
    });
  });

  it('keeps a pinned generation as it was, and drops old ones with their vectors', async () => {
    const fake = conceptModel();
    const pinned = await indexTexts(knowledge, WIKI, fake);
    const before = await find(pinned, 'cost', fake.embed);
    const unpinned = await indexTexts(knowledge, { old: 'forgotten' }, fake);
    expect(await find(unpinned, 'forgotten')).toEqual(['old']);
    for (const text of ['1', '2', '3']) await indexTexts(knowledge, { new: text }, fake);
    await knowledge.prune([pinned.id]);

    expect(await knowledge.listGenerations()).toHaveLength(4);
    expect(await find(pinned, 'cost', fake.embed)).toEqual(before);
    await expect(find(unpinned, 'forgotten')).rejects.toMatchObject({ code: 'not_found' });
    expect((await indexTexts(knowledge, { ...WIKI, old: 'forgotten' }, fake)).embedded).toBe(1);
  });

  it('goes on after a failure without embedding anything twice, unseen until it is whole', async () => {
    const current = await indexTexts(knowledge, WIKI);
    const { embed, asked, model } = conceptModel();
    const corpus = corpusOf(Object.fromEntries([...Array(600).keys()].map((n) => [`${n}`, `cost item${n}`])));
    const { id } = await knowledge.beginIndexing({ revision: 'next', folder: '', embeddingModel: model });
    const failing: Embed = (...call) => (asked.length < 300 ? embed(...call) : Promise.reject(new Error('down')));
    await expect(knowledge.index(id, { corpus, embed: failing }, NEVER)).rejects.toThrow('down');

    expect((await knowledge.generation(id)).progress).toEqual({ step: 'embedding', done: 256, total: 600 });
    expect(await knowledge.currentGeneration()).toEqual(current);
    await expect(knowledge.search(id, 'cost', { limit: 1 }, NEVER)).rejects.toMatchObject({ code: 'not_found' });
    await expect(indexTexts(knowledge, WIKI)).rejects.toMatchObject({ code: 'conflict' });

    const generation = await knowledge.index(id, { corpus, embed }, NEVER);
    expect(asked).toHaveLength(600);
    expect(await find(generation, 'item599')).toEqual(['599']);
  });

  it('does not publish an indexing that was ended while it ran', async () => {
    const current = await knowledge.currentGeneration();
    const { embed, model } = conceptModel();
    const { id } = await knowledge.beginIndexing({ revision: 'next', folder: '', embeddingModel: model });
    const cancelling: Embed = (...call) =>
      knowledge.endIndexing(id, 'failed', say('stop', '停止')).then(() => embed(...call));
    await expect(knowledge.index(id, { corpus: corpusOf(WIKI), embed: cancelling }, NEVER)).rejects.toThrow('ended');
    expect(await knowledge.generation(id)).toMatchObject({ status: 'failed', error: { en: 'stop' } });
    expect(await knowledge.currentGeneration()).toEqual(current);
  });

  it('completes with no passages where the files are blank', async () => {
    const fake = conceptModel();
    const generation = await indexTexts(knowledge, { 'a.md': ' \n' }, fake);
    expect(generation).toMatchObject({ files: 1, passages: 0 });
    expect(await find(generation, 'cost', fake.embed)).toEqual([]);
  });

  it('gives each of many clients its own replies, failed statements among them', async () => {
    const clients = [new Database(database.config), new Database(database.config)];
    const divisions = clients.flatMap((client) =>
      [0, 1, 2, 0, 3, 4].map((n) => client.query('SELECT 12 / $1::int AS n', [n]).catch(() => [{ n: 'error' }])),
    );
    const expected = ['error', 12, 6, 'error', 4, 3].map((n) => ({ n }));
    expect((await Promise.all(divisions)).flat()).toEqual([...expected, ...expected]);
    await Promise.all(clients.map((client) => client.close()));
  });
});
