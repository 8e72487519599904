import type { Settings } from './settings';

function sameMachine(origin: string): string {
  return origin.replace(/\/\/(localhost|\[::1\])(?=:|$)/, '//127.0.0.1');
}

/**
 * The workspace's page for drafting a case, if `origin` is this chat's workspace. The chat only confirms an
 * address and never tells it, and a crafted link cannot send a conversation anywhere else.
 */
export function draftPage({ PXCHAT_PUBLIC_URL, PXCHAT_EVALS_BASE_URL }: Settings, origin: unknown): string | null {
  const known = [PXCHAT_PUBLIC_URL ?? [], PXCHAT_EVALS_BASE_URL].flat().map((url) => sameMachine(new URL(url).origin));
  return typeof origin === 'string' && known.includes(sameMachine(origin)) ? `${origin}/evals/chat-draft` : null;
}
