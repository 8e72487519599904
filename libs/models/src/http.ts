import { mapKeys, once } from 'es-toolkit';
import type { Dispatcher } from 'undici';

export interface HttpRequest {
  url: string;
  headers: Record<string, string>;
  body: string | Uint8Array;
  maxBytes: number;
  /** Told the status as soon as it arrives, also where the body then breaks off. */
  onStatus?(status: number): void;
}

export interface HttpResponse {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  body: Buffer;
}

export class ResponseTooLarge extends Error {
  override readonly name = 'ResponseTooLarge';
}

export const USER_AGENT = 'pxchat-evals';
const END_OF_EVENTS = /(^|\n)data: ?\[DONE\]\s*$/;
const LINGER_MS = 250;

export const loadDispatcher = once(async () => (await import('./dispatcher')).dispatcher);

/**
 * Posts over a kept-alive connection and reads the whole response, since nothing here acts on part of a reply.
 * A redirect is returned, never followed, so a key goes to no other host.
 */
export async function post(request: HttpRequest, signal: AbortSignal): Promise<HttpResponse> {
  const agent = await loadDispatcher();
  signal.throwIfAborted();
  const { origin, pathname, search } = new URL(request.url);
  const { promise, resolve, reject } = Promise.withResolvers<HttpResponse>();
  const chunks: Buffer[] = [];
  let head: Omit<HttpResponse, 'body'> = { status: 0, headers: {} };
  let bytes = 0;
  let connection: Dispatcher.DispatchController | undefined;
  let linger: NodeJS.Timeout | undefined;

  const finish = (): void => resolve({ ...head, body: Buffer.concat(chunks, bytes) });
  const abort = (): void => {
    reject(signal.reason);
    connection?.abort(signal.reason);
  };
  signal.addEventListener('abort', abort);
  try {
    agent.dispatch(
      { origin, path: pathname + search, method: 'POST', headers: request.headers, body: request.body },
      {
        onRequestStart(controller) {
          connection = controller;
          if (signal.aborted) abort();
        },
        onResponseStart(_, status, headers) {
          head = { status, headers };
          request.onStatus?.(status);
        },
        onResponseData(controller, chunk) {
          chunks.push(chunk);
          bytes += chunk.length;
          if (bytes > request.maxBytes) {
            controller.abort(new ResponseTooLarge(`The response is larger than ${request.maxBytes / 2 ** 20} MB`));
          } else if (END_OF_EVENTS.test(chunk.toString('latin1', Math.max(0, chunk.length - 20)))) {
            // Some servers leave an event stream open after its last event.
            linger ??= setTimeout(() => {
              finish();
              controller.abort(new Error('The stream has ended'));
            }, LINGER_MS);
          }
        },
        onResponseEnd: finish,
        onResponseError: (_, error) => reject(error),
      },
    );
    return await promise;
  } finally {
    clearTimeout(linger);
    signal.removeEventListener('abort', abort);
  }
}

/** The headers of a JSON request, with `own` over them whatever the case of their names. */
export function jsonHeaders(own: Record<string, string>): Record<string, string> {
  const lowered = mapKeys(own, (_, name) => name.toLowerCase());
  return { 'content-type': 'application/json', 'user-agent': USER_AGENT, ...lowered };
}

/** A path under a base URL, whose query stays. */
export function urlUnder(baseUrl: string, path: string): string {
  return baseUrl.replace(/\/?(?=[?#]|$)/, `/${path}`);
}
