import type { AssistantMessage, Message, UserMessage } from '@earendil-works/pi-ai';
import type { FrozenModel } from '@pxchat/contracts';

/** Pi changes its behaviour for the provider names it knows. Here the API and the base URL alone decide. */
export const PROVIDER = 'pxchat';

/** A message's text, without its reasoning and tool calls. */
export function textOf({ content }: Message): string {
  if (typeof content === 'string') return content;
  return content.map((part) => (part.type === 'text' ? part.text : '')).join('');
}

export function userMessage(text: string): UserMessage {
  return { role: 'user', content: text, timestamp: 0 };
}

/** A finished message of `model` that used no tokens. */
export function assistantMessage(model: FrozenModel, content: string | AssistantMessage['content']): AssistantMessage {
  const parts = typeof content === 'string' ? [{ type: 'text' as const, text: content }] : content;
  const nothing = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  return {
    role: 'assistant',
    content: parts,
    api: model.api,
    provider: PROVIDER,
    model: model.model,
    usage: { ...nothing, totalTokens: 0, cost: { ...nothing, total: 0 } },
    stopReason: parts.some(({ type }) => type === 'toolCall') ? 'toolUse' : 'stop',
    timestamp: 0,
  };
}
