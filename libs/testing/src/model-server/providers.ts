import { once } from 'node:events';
import type { IncomingHttpHeaders } from 'node:http';
import { createServer, type Http2ServerRequest } from 'node:http2';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import type { ProviderApi } from '@pxchat/contracts';
import { serve } from '../serve';
import * as events from './provider-events';

export interface ProviderRequest {
  path: string;
  headers: IncomingHttpHeaders;
  /** Null where it is compressed. */
  body: unknown;
}

/** `cut` ends the stream before the event that finishes the reply. */
export type ProviderReply =
  (events.Said & { cut?: boolean }) | { status: number; body: object; headers?: Record<string, string> };

export interface ProviderServer {
  baseUrl(api: ProviderApi): string;
  requests: ProviderRequest[];
  /** Used up in order. After them, every reply is "OK". */
  replies: ProviderReply[];
  close(): Promise<void>;
}

/** A key that every API takes. Codex reads an account's id out of it. */
export const PROVIDER_KEY = `key.${btoa('{"https://api.openai.com/auth":{"chatgpt_account_id":"account"}}')}.signed`;

const ROUTES: [path: RegExp, (said: events.Said) => events.ProviderEvent[]][] = [
  [/^\/v1\/chat\/completions$/, events.chatCompletion],
  [/^\/v1\/(codex\/)?responses(\?|$)/, events.responses],
  [/^\/v1\/messages(\?|$)/, events.anthropic],
  [/^\/v1\/(publishers\/google\/)?models\/[^/]+:streamGenerateContent\?alt=sse$/, events.gemini],
  [/^\/v1\/interactions:/, events.interactions],
  [/^\/pi\/messages$/, events.piMessages],
  [/^\/model\/[^/]+\/converse-stream$/, events.bedrock],
];
const FINISH = /"(finish_reason|finishReason|stop_reason|stopReason)":"|\.completed"|"done"/;

function serverSent(event: events.ProviderEvent): string {
  return `${event.type ? `event: ${String(event.type)}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

/** One message of AWS's binary event stream. */
function awsFrame({ type, ...payload }: events.ProviderEvent): Buffer {
  const headers = Object.entries({ ':message-type': 'event', ':event-type': String(type) })
    .map(
      ([name, value]) => `${String.fromCharCode(name.length)}${name}\x07\0${String.fromCharCode(value.length)}${value}`,
    )
    .join('');
  const content = Buffer.from(headers + JSON.stringify(payload));
  const withChecksum = (bytes: Buffer): Buffer => Buffer.concat([bytes, uint32(crc32(bytes))]);
  const prelude = withChecksum(Buffer.concat([uint32(content.length + 16), uint32(headers.length)]));
  return withChecksum(Buffer.concat([prelude, content]));
}

/** Speaks every provider API on loopback. Bedrock has a port of its own, because AWS's client needs HTTP/2. */
export async function startProviderServer(): Promise<ProviderServer> {
  const requests: ProviderRequest[] = [];
  const replies: ProviderReply[] = [];

  function answer(
    { url: path = '', headers }: Pick<Partial<Http2ServerRequest>, 'url'> & Pick<ProviderRequest, 'headers'>,
    text: string,
  ): { status: number; headers: Record<string, string>; body: string | Buffer } {
    requests.push({ path, headers, body: headers['content-encoding'] ? null : JSON.parse(text) });
    const eventsOf = ROUTES.find(([pattern]) => pattern.test(path))?.[1];
    if (!eventsOf) return { status: 404, headers: {}, body: `No provider serves ${path}` };
    const reply = replies.shift() ?? { text: 'OK' };
    if ('status' in reply) {
      return {
        ...reply,
        headers: { 'content-type': 'application/json', ...reply.headers },
        body: JSON.stringify(reply.body),
      };
    }
    const all = eventsOf(reply);
    const sent = reply.cut
      ? all.slice(
          0,
          all.findIndex((event) => FINISH.test(JSON.stringify(event))),
        )
      : all;
    const [type, body] =
      eventsOf === events.bedrock
        ? ['application/vnd.amazon.eventstream', Buffer.concat(sent.map(awsFrame))]
        : ['text/event-stream', sent.map(serverSent).join('')];
    return { status: 200, headers: { 'content-type': type }, body };
  }

  const plain = await serve((request, text, response) => {
    const { status, headers, body } = answer(request, text);
    response.writeHead(status, headers).end(body);
  });
  const aws = createServer(async (request, response) => {
    const { status, headers, body } = answer(request, await readText(request));
    response.writeHead(status, headers).end(body);
  });
  await once(aws.listen(0, '127.0.0.1'), 'listening');
  const unusual: Partial<Record<ProviderApi, string>> = {
    'anthropic-messages': plain.url,
    'mistral-conversations': plain.url,
    'pi-messages': `${plain.url}/pi`,
    'bedrock-converse-stream': `http://127.0.0.1:${(aws.address() as AddressInfo).port}`,
  };

  return {
    baseUrl: (api) => unusual[api] ?? `${plain.url}/v1`,
    requests,
    replies,
    async close() {
      aws.close();
      await plain.close();
    },
  };
}
