import { z } from 'zod';
import { Id, Time } from '../common';
import { Outcome, Verdict } from '../grading';

export const ConversationQuery = z.object({
  cursor: z.string().optional().describe('The nextCursor of the previous page'),
  pageSize: z.coerce.number().int().min(1).max(100).default(20).describe('Records on a page'),
  userId: Id.optional().describe('A membership id'),
});
export type ConversationQuery = z.infer<typeof ConversationQuery>;

const ConversationHeader = z.object({ id: Id, name: z.string().nullable(), createdAt: Time, updatedAt: Time });

export const ConversationSummary = ConversationHeader.extend({ lastPrompt: z.string().nullable() });

export const Conversation = ConversationHeader.extend({
  messages: z.array(
    z.object({
      role: z.enum(['user', 'assistant']),
      text: z.string(),
      createdAt: Time,
      jobId: Id.nullable(),
      omniChatUrl: z.url().nullable().describe('The result’s page in the workspace'),
    }),
  ),
  grade: z
    .object({
      outcome: Outcome,
      verdict: Verdict.nullable().describe('The judge’s own'),
      confidence: z.number().nullable(),
      rationale: z.string().nullable(),
    })
    .nullable()
    .describe('What the last message says, as data; null until the answer is graded'),
}).meta({ id: 'Conversation' });
export type Conversation = z.infer<typeof Conversation>;
