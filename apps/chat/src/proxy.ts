import { ChatConversation, PROXY_SECRET_HEADER, Refusal, say, validated } from '@pxchat/contracts';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Settings } from './settings';

const STREAM_HEADERS = {
  'content-type': 'text/event-stream',
  'x-vercel-ai-ui-message-stream': 'v1',
  'x-accel-buffering': 'no',
};

export const UNAVAILABLE = new Refusal(
  'unavailable',
  say('The chat is not available right now.', '現在チャットをご利用いただけません。'),
);

/** Passes on the conversation and nothing else: no other field, and none of the browser's headers. */
export async function forward(settings: Settings, request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
  const { PXCHAT_EVALS_BASE_URL: runtime, PXCHAT_PROXY_SECRET: secret, PXCHAT_AGENT_SETUP_ID: agentSetupId } = settings;
  const conversation = validated(ChatConversation, request.body);
  const left = new AbortController();
  reply.raw.once('close', () => left.abort());
  try {
    const response = await fetch(`${runtime.replace(/\/+$/, '')}/api/chat`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(secret && { [PROXY_SECRET_HEADER]: secret }) },
      body: JSON.stringify({ ...conversation, agentSetupId }),
      redirect: 'error',
      signal: left.signal,
    });
    if (response.status === 401) throw new Error('The API refused the proxy. Give both the same PXCHAT_PROXY_SECRET');
    if (!response.ok || !response.headers.has('x-vercel-ai-ui-message-stream')) {
      throw new Error(`The API answered ${response.status}: ${(await response.text()).slice(0, 1000)}`);
    }
    return reply.headers(STREAM_HEADERS).send(response.body);
  } catch (error) {
    if (!left.signal.aborted) request.log.error({ err: error }, 'A chat turn did not reach the agent');
    throw UNAVAILABLE;
  }
}
