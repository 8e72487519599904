import { z } from 'zod';
import { LongText, Name } from './common';

/** Limits of one chat request, in the proxy and in the runtime alike. */
export const CHAT_LIMITS = { requestBytes: 256 * 1024, messages: 200, promptChars: 10_000 } as const;

/** Carries `PXCHAT_PROXY_SECRET` from the chat's proxy to the runtime. */
export const PROXY_SECRET_HEADER = 'x-pxchat-proxy-secret';

/** A UI message of the AI SDK. Only its text parts are read, so a client can supply no tool result. */
const ChatMessage = z.object({
  role: z.enum(['user', 'assistant']),
  parts: z.array(z.object({ type: z.string(), text: z.string().optional() })),
});
export type ChatMessage = z.infer<typeof ChatMessage>;

export function chatText({ parts }: ChatMessage): string {
  return parts.map(({ type, text = '' }) => (type === 'text' ? text : '')).join('');
}

/** All that a browser may say. Parsing drops every other field. */
export const ChatConversation = z.object({
  id: z
    .string()
    .regex(/^[\w-]{1,100}$/)
    .optional()
    .describe('The conversation’s id, which an external agent is told'),
  messages: z
    .array(ChatMessage)
    .min(1)
    .max(CHAT_LIMITS.messages)
    .refine(
      (messages) => messages.slice(-1).every((last) => last.role === 'user' && chatText(last).trim()),
      'End with a user message that holds text',
    )
    .refine(
      (messages) => messages.every((one) => one.role !== 'user' || chatText(one).length <= CHAT_LIMITS.promptChars),
      `A user message holds at most ${CHAT_LIMITS.promptChars} characters`,
    ),
});
export type ChatConversation = z.infer<typeof ChatConversation>;

export const ChatRequest = ChatConversation.extend({
  agentSetupId: Name.optional().describe('A setup’s id or name, in place of the default. Needs the proxy secret'),
  model: Name.optional().describe('A profile’s name, in place of the setup’s model. Needs the proxy secret'),
});
export type ChatRequest = z.infer<typeof ChatRequest>;

/** The questions that got an answer, each with it. One that was stopped or failed is no part of the conversation. */
export function exchangesOf(messages: ChatMessage[]): { prompt: string; answer: string }[] {
  return messages.flatMap((message, index) => {
    const asked = messages[index - 1];
    const answer = message.role === 'assistant' ? chatText(message) : '';
    return asked?.role === 'user' && chatText(asked).trim() && answer.trim() ? { prompt: chatText(asked), answer } : [];
  });
}

export const ChatDraft = z.strictObject({
  turns: z
    .array(z.strictObject({ prompt: LongText.regex(/\S/, 'A case needs a prompt'), answer: LongText.optional() }))
    .min(1)
    .max(CHAT_LIMITS.messages)
    .describe('The turn to keep, after the earlier ones that it needs. Several become a scenario'),
  expected: LongText.optional().describe('The right answer to the last turn'),
});
export type ChatDraft = z.infer<typeof ChatDraft>;
