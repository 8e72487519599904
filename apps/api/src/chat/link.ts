import type { FastifyRequest } from 'fastify';
import { publicOrigin } from '../access/site';

/** Where the workspace's chat link leads. `workspace` makes the page offer draft cases, and says where to save them. */
export function chatLink(request: FastifyRequest): string {
  const url = URL.parse(process.env.PXCHAT_CHAT_URL ?? '');
  if (!url) return '/evals/chat-setup';
  url.searchParams.set('workspace', publicOrigin(request));
  return url.href;
}
