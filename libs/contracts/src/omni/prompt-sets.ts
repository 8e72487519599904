import { z } from 'zod';
import { Id, Name, QueryFlag, queryList, Time } from '../common';
import { LIMITS } from '../limits';

// Omni's requests may carry keys that we do not know, so none of these objects is strict.

export const PROMPT_LIMITS = { textChars: 8000, expectationChars: 16_000 } as const;

const NewPrompt = z.object({
  prompt_text: z.string().max(PROMPT_LIMITS.textChars).regex(/\S/, 'A prompt cannot be empty'),
  expectation: z.string().max(PROMPT_LIMITS.expectationChars).nullable().optional().describe('Only the judge sees it'),
});

const PromptEdit = NewPrompt.extend({ id: Id.optional().describe('Edits that prompt; without it, one is added') });
export type PromptEdit = z.infer<typeof PromptEdit>;

const description = z.string().max(1024).nullable().optional();

export const NewPromptSet = z.object({
  model_id: Id.describe('The agent setup that answers'),
  slug: z
    .string()
    .max(255)
    .regex(/^[a-z][a-z0-9-]*$/, 'Use lower-case letters, digits and "-", starting with a letter'),
  name: Name,
  description,
  prompts: z.array(NewPrompt).max(LIMITS.importRows).default([]),
});
export type NewPromptSet = z.infer<typeof NewPromptSet>;

export const PromptSetEdit = z.object({
  name: Name.optional(),
  description,
  prompts: z.array(PromptEdit).max(LIMITS.importRows).optional().describe('The whole list: the others are deleted'),
});
export type PromptSetEdit = z.infer<typeof PromptSetEdit>;

export const NewPrompts = z.strictObject({ prompts: z.array(NewPrompt).min(1).max(LIMITS.importRows) });
export type NewPrompts = z.infer<typeof NewPrompts>;

export const ArchivedFlag = QueryFlag.optional().describe('true lists only the archived ones');

/** Ids as a repeated key, between commas, or both. */
export const IdList = queryList(z.string())
  .transform((values) => values.flatMap((value) => value.split(',')).map((id) => id.trim()))
  .pipe(z.array(z.string()).max(1000));

export const PromptSetQuery = z.object({
  archived: ArchivedFlag,
  model_ids: IdList.pipe(z.array(Id)).optional().describe('Only the sets of these agent setups, between commas'),
});
export type PromptSetQuery = z.infer<typeof PromptSetQuery>;

export const PromptSetHeader = z.object({
  id: Id,
  model_id: Id,
  name: z.string(),
  slug: z.string(),
  description: z.string().nullable(),
  is_archived: z.boolean(),
  created_at: Time,
  updated_at: Time,
  suite: z.string().describe('The slug of the suite that this set is'),
});
export type PromptSetHeader = z.infer<typeof PromptSetHeader>;

export const PromptSet = PromptSetHeader.extend({
  prompts: z.array(
    z.object({
      id: Id,
      prompt_text: z.string(),
      expectation: z.string().nullable(),
      created_at: Time,
      updated_at: Time,
    }),
  ),
}).meta({ id: 'PromptSet' });
export type PromptSet = z.infer<typeof PromptSet>;

export const PromptSetSummary = PromptSetHeader.extend({
  prompt_count: z.int(),
  latest_run_at: Time.nullable(),
}).meta({ id: 'PromptSetSummary' });
export type PromptSetSummary = z.infer<typeof PromptSetSummary>;
