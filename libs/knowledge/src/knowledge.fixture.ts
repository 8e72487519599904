import { hash, randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { FrozenModel, Generation } from '@pxchat/contracts';
import { acquireLock } from '@pxchat/sources';
import type { KnowledgeConfig } from './database';
import { ownerFiles } from './embedded/owner';
import type { Knowledge } from './knowledge';
import type { Embed } from './vectors';

export const NEVER = new AbortController().signal;

export interface TestDatabase {
  config: KnowledgeConfig;
  /** Call it once every client is closed. */
  drop(): Promise<void>;
}

export async function embeddedDatabase(): Promise<TestDatabase> {
  const dataDir = mkdtempSync(join(tmpdir(), 'pxchat-knowledge-'));
  const drop = async (): Promise<void> => {
    const release = await acquireLock(ownerFiles(dataDir).lock, 60_000);
    if (!release) throw new Error('The owner outlived its clients');
    // Under the lock, since a second owner may still be waiting for it and would write here.
    rmSync(dataDir, { recursive: true, maxRetries: 10 });
    release();
  };
  return { config: { dataDir, postgresUrl: undefined }, drop };
}

export function embeddingProfile(baseUrl = '', model = 'embedder'): FrozenModel {
  const names = { id: randomUUID(), name: 'embedder', model };
  return { ...names, api: 'openai-completions', baseUrl, parameters: {}, prices: null, concurrency: null };
}

export function corpusOf(texts: Record<string, string>): Parameters<Knowledge['index']>[1]['corpus'] {
  return {
    files: Object.entries(texts).map(([path, text]) => ({ path, bytes: text.length, sha256: hash('sha256', text) })),
    read: async ({ path }) => String(texts[path]),
  };
}

export async function indexTexts(
  knowledge: Knowledge,
  texts: Record<string, string>,
  { folder = '', model, embed }: { folder?: string; model?: FrozenModel; embed?: Embed } = {},
): Promise<Generation> {
  const { id } = await knowledge.beginIndexing({ revision: 'revision', folder, embeddingModel: model ?? null });
  const noModel: Embed = () => Promise.reject(new Error('Nothing should be embedded'));
  return knowledge.index(id, { corpus: corpusOf(texts), embed: embed ?? noModel }, NEVER);
}
