import { randomUUID } from 'node:crypto';
import { PassThrough } from 'node:stream';
import { StreamableFile } from '@nestjs/common';
import type { SentSignal } from '@pxchat/contracts';
import type { UIMessageChunk } from 'ai';
import type { FastifyReply } from 'fastify';

/** All of a turn that may leave the server. */
export interface PublicTurn {
  answer: string;
  signals: SentSignal[];
}

/** Shorter than the idle limits of common load balancers. */
const KEEP_ALIVE_MS = 15_000;

function chunksOf(turn: PublicTurn | null): UIMessageChunk[] {
  if (!turn) return [{ type: 'error', errorText: 'The assistant could not answer. Please try again.' }];
  const id = 'answer';
  return [
    { type: 'start', messageId: randomUUID() },
    { type: 'text-start', id },
    { type: 'text-delta', id, delta: turn.answer },
    { type: 'text-end', id },
    ...turn.signals.map((data) => ({ type: 'data-signal' as const, data, transient: true })),
    { type: 'finish' },
  ];
}

/** The AI SDK's UI message stream. It holds only comments until the turn is over and its answer has been validated. */
export function messageStream(reply: FastifyReply, pending: Promise<PublicTurn | null>): StreamableFile {
  void reply.headers({ 'x-vercel-ai-ui-message-stream': 'v1', 'x-accel-buffering': 'no' });
  const stream = new PassThrough();
  const keepAlive = (): void => void stream.write(':\n\n');
  const timer = setInterval(keepAlive, KEEP_ALIVE_MS);
  keepAlive();
  void pending.then((turn) => {
    clearInterval(timer);
    const events = [...chunksOf(turn).map((chunk) => JSON.stringify(chunk)), '[DONE]'];
    stream.end(events.map((data) => `data: ${data}\n\n`).join(''));
  });
  return new StreamableFile(stream, { type: 'text/event-stream' });
}
