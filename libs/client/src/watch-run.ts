import type { Run } from '@pxchat/contracts';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { type ApiClient, read } from './client';

/**
 * The run as it stands, then after each change, until it stops. The stream also ends, or throws, when the
 * connection is lost: a caller whose last run is still active should call this again.
 */
export async function* watchRun(client: ApiClient, id: string, signal?: AbortSignal): AsyncGenerator<Run> {
  const body = await read(client.GET('/api/runs/{id}/events', { params: { path: { id } }, parseAs: 'stream', signal }));
  if (!body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
  try {
    for (let event; (event = (await reader.read()).value);) yield JSON.parse(event.data) as Run;
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}
