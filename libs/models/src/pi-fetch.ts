import type { FetchFunction } from '@earendil-works/pi-ai';
import { type Fault, responseFault, transportFault } from './faults';
import { type HttpResponse, post } from './http';
import { mergeTextEvents } from './merge-events';

const MAX_RESPONSE_BYTES = 64 * 2 ** 20;

// The SDKs under Pi add telemetry, and accounts and keys from the environment, whatever the host. Only these pass.
const PROTOCOL_HEADERS = new Set([
  'accept',
  'anthropic-beta',
  'anthropic-version',
  'chatgpt-account-id',
  'content-encoding',
  'content-type',
  'openai-beta',
  'originator',
  'user-agent',
]);
const KEY_HEADERS = new Set(['authorization', 'api-key', 'x-api-key', 'x-goog-api-key']);

/** What one request met on the wire, which says more than the error text that Pi makes of it. */
export interface Wire {
  /** Whether the provider took the request and began to answer. */
  started?: boolean;
  response?: HttpResponse;
  fault?: Fault | null;
}

function allowedHeaders(given: RequestInit['headers'], apiKey: string | undefined): Record<string, string> {
  const headers: Record<string, string> = {};
  for (const [name, value] of given instanceof Headers ? given : new Headers(given)) {
    if (PROTOCOL_HEADERS.has(name) || (apiKey && KEY_HEADERS.has(name) && value.endsWith(apiKey))) {
      headers[name] = value;
    }
  }
  return headers;
}

const NO_HEADERS = new Headers();

/** All that OpenAI's client reads of a successful response. A real one would put a web stream in each call. */
function bareResponse(url: string, { status, body }: HttpResponse): Response {
  const chunks = {
    async *[Symbol.asyncIterator]() {
      yield Buffer.from(mergeTextEvents(body.toString()));
    },
  };
  return { ok: true, status, url, headers: NO_HEADERS, body: chunks } as unknown as Response;
}

/** The `fetch` that Pi is given for one attempt. It records in `wire` what happened. */
export function piFetch(wire: Wire, apiKey: string | undefined, bare: boolean, signal: AbortSignal): FetchFunction {
  return async (input, init) => {
    const url = String(input);
    const headers = allowedHeaders(init?.headers, apiKey);
    const body = init?.body as string | Uint8Array;
    const onStatus = (status: number): void => void (wire.started = status < 300);
    try {
      wire.response = await post({ url, headers, body, maxBytes: MAX_RESPONSE_BYTES, onStatus }, signal);
    } catch (error) {
      wire.fault = transportFault(error);
      throw error;
    }
    const { response } = wire;
    wire.fault = responseFault(response);
    if (wire.fault) throw new Error(`HTTP ${response.status}`);
    if (bare) return bareResponse(url, response);
    return new Response(response.body, { headers: { 'content-type': String(response.headers['content-type']) } });
  };
}
