import type { FetchFunction } from '@earendil-works/pi-ai';
import { type Fault, responseFault, transportFault } from './faults';
import { type HttpResponse, post } from './http';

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

type HeaderList = Iterable<[name: string, value: string]>;

/** `post` is the same request without the web's classes around it. Its header names are in lower case. */
export type PiFetch = FetchFunction & {
  post(url: string, headers: HeaderList, body: string | Uint8Array): Promise<HttpResponse>;
};

function allowedHeaders(given: HeaderList, apiKey: string | undefined): Record<string, string> {
  const headers: Record<string, string> = {};
  for (const [name, value] of given) {
    if (PROTOCOL_HEADERS.has(name) || (apiKey && KEY_HEADERS.has(name) && value.endsWith(apiKey))) {
      headers[name] = value;
    }
  }
  return headers;
}

/** The `fetch` that Pi is given for one attempt. It records in `wire` what happened. */
export function piFetch(wire: Wire, apiKey: string | undefined, signal: AbortSignal): PiFetch {
  const send: PiFetch['post'] = async (url, given, body) => {
    const headers = allowedHeaders(given, apiKey);
    const onStatus = (status: number): void => void (wire.started = status < 300);
    try {
      wire.response = await post({ url, headers, body, maxBytes: MAX_RESPONSE_BYTES, onStatus }, signal);
    } catch (error) {
      wire.fault = transportFault(error);
      throw error;
    }
    wire.fault = responseFault(wire.response);
    if (wire.fault) throw new Error(`HTTP ${wire.response.status}`);
    return wire.response;
  };
  const fetch: FetchFunction = async (input, init) => {
    const { body, headers } = await send(String(input), new Headers(init?.headers), init?.body as string | Uint8Array);
    return new Response(body, { headers: { 'content-type': String(headers['content-type']) } });
  };
  return Object.assign(fetch, { post: send });
}
