import { hash, timingSafeEqual } from 'node:crypto';
import { type ChatRequest, PROXY_SECRET_HEADER, Refusal, say } from '@pxchat/contracts';
import type { FastifyRequest } from 'fastify';

const LOOPBACK = /^(127\.|::1$|::ffff:127\.)/;

/** Hashes have one length, so the time that a comparison takes says nothing about the secret. */
function isSecret(given: string): boolean {
  const secret = process.env.PXCHAT_PROXY_SECRET;
  return !!secret && timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', secret, 'buffer'));
}

/** Whether a request comes from the chat's proxy, or from this machine to an instance that was told to trust it. */
export function isTrusted({ headers, socket }: FastifyRequest): boolean {
  const given = headers[PROXY_SECRET_HEADER];
  if (given !== undefined) return isSecret(String(given));
  const { PXCHAT_ALLOW_RUNTIME_OVERRIDES, NODE_ENV } = process.env;
  return (
    PXCHAT_ALLOW_RUNTIME_OVERRIDES === '1' && NODE_ENV !== 'production' && LOOPBACK.test(socket.remoteAddress ?? '')
  );
}

/** A key or a session may chat, but only with what end users get. */
export function refuseOverrides({ agentSetupId, model }: ChatRequest, request: FastifyRequest): void {
  if ((agentSetupId ?? model) === undefined || isTrusted(request)) return;
  throw new Refusal(
    'forbidden',
    say(
      'Only the chat’s proxy may choose the setup or the model. Leave out agentSetupId and model, or send PXCHAT_PROXY_SECRET.',
      'エージェント設定やモデルを指定できるのは、チャットのプロキシだけです。agentSetupId と model を外すか、PXCHAT_PROXY_SECRET を送信してください。',
    ),
  );
}
