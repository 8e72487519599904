import { Readable } from 'node:stream';
import { StreamableFile } from '@nestjs/common';
import type { FileOutput } from '@pxchat/exchange';
import type { FastifyReply } from 'fastify';

export function download(name: string, { body, contentType, extension }: FileOutput): StreamableFile {
  const encoded = encodeURIComponent(`${name}.${extension}`);
  return new StreamableFile(body, { type: contentType, disposition: `attachment; filename*=UTF-8''${encoded}` });
}

/** A signal that fires when the client has gone or the answer is complete. */
export function whileOpen(reply: FastifyReply): AbortSignal {
  const closed = new AbortController();
  reply.raw.once('close', () => closed.abort());
  return closed.signal;
}

/** Server-sent events, each one value as JSON. An `undefined` only keeps the connection alive. */
export function events(reply: FastifyReply, values: AsyncIterable<unknown>): StreamableFile {
  void reply.header('x-accel-buffering', 'no');
  async function* frames(): AsyncGenerator<string> {
    for await (const value of values) yield value === undefined ? ':\n\n' : `data: ${JSON.stringify(value)}\n\n`;
  }
  return new StreamableFile(Readable.from(frames(), { objectMode: false }), { type: 'text/event-stream' });
}
