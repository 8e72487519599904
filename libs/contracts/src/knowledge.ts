import { z } from 'zod';
import { Id, MessageSchema, Time } from './common';
import { FrozenModel } from './models';
import { RevisionId, SourcePath } from './sources';

export const IndexRequest = z.strictObject({
  revision: RevisionId.optional().describe('The active one if left out'),
  folder: SourcePath.optional().describe('Indexes this folder alone, and keeps what is indexed of the others'),
});
export type IndexRequest = z.infer<typeof IndexRequest>;

export const IndexProgress = z
  .object({ step: z.enum(['queued', 'reading', 'embedding', 'done']), done: z.int(), total: z.int() })
  .meta({ id: 'IndexProgress', description: '`reading` counts files and `embedding` counts passages' });
export type IndexProgress = z.infer<typeof IndexProgress>;

/** One indexing and its outcome. Once completed it never changes. */
export const Generation = z
  .object({
    id: Id,
    status: z.enum(['running', 'completed', 'failed', 'cancelled']),
    progress: IndexProgress,
    error: MessageSchema.nullable(),
    revision: z.string(),
    folder: z.string(),
    embeddingModel: FrozenModel.nullable().describe('null: searched by keywords alone'),
    files: z.int(),
    passages: z.int(),
    embedded: z.int().describe('Passages sent to the model; the others’ vectors were already stored'),
    createdAt: Time,
    finishedAt: Time.nullable(),
  })
  .meta({ id: 'Generation' });
export type Generation = z.infer<typeof Generation>;

const SomePaths = z.object({ count: z.int(), paths: z.array(z.string()).describe('The first 100') });

/** How far a generation holds what a revision holds. */
export const Coverage = z
  .object({
    files: z.int(),
    covered: z.int(),
    missing: SomePaths.describe('Not indexed'),
    stale: SomePaths.describe('Changed since they were indexed'),
    removed: SomePaths.describe('Indexed, but no longer in the revision'),
    unusedModel: z.string().nullable().describe('The default embedding model, if the generation was not made with it'),
  })
  .meta({ id: 'Coverage' });
export type Coverage = z.infer<typeof Coverage>;

export const KnowledgeStatus = z
  .object({
    current: Generation.nullable().describe('The generation that a new run pins'),
    generations: z.array(Generation).describe('Newest first, with any that is running or was cut short'),
    coverage: Coverage.describe('Of the active revision by the current generation'),
  })
  .meta({ id: 'KnowledgeStatus' });
export type KnowledgeStatus = z.infer<typeof KnowledgeStatus>;

export const KnowledgeSearch = z.strictObject({
  query: z.string().trim().min(1).max(2000),
  limit: z.int().min(1).max(50).default(5),
  generation: Id.optional().describe('The current one if left out'),
});
export type KnowledgeSearch = z.infer<typeof KnowledgeSearch>;
