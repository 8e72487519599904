import { randomUUID } from 'node:crypto';
import type { FrozenModel } from '@pxchat/contracts';
import type { CallControl, ModelClient, ModelReply, ModelRequest } from './call';
import { userMessage } from './messages';

/** A profile that shares its own limit and its record of answers with no other. */
export function profile(baseUrl: string, fields: Partial<FrozenModel> = {}): FrozenModel {
  return {
    id: randomUUID(),
    name: 'tested',
    api: 'openai-completions',
    baseUrl,
    model: 'agent',
    parameters: {},
    prices: { input: 10, cached: 1, output: 20 },
    concurrency: null,
    ...fields,
  };
}

/** What the fake servers' usage costs at those prices: 100 × 10 + 900 × 1 + 100 × 20 millionths of a dollar. */
export const CALL_USD = 0.0039;

export function ask(
  client: ModelClient,
  prompt: string,
  control: Partial<CallControl> = {},
  request: Partial<ModelRequest> = {},
): Promise<ModelReply> {
  return client.complete(
    { context: { messages: [userMessage(prompt)] }, ...request },
    { signal: new AbortController().signal, ...control },
  );
}
