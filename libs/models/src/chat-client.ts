import { attempt } from 'es-toolkit';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { APIError } from 'openai/core/error';
import { jsonHeaders, urlUnder } from './http';
import type { PiFetch } from './pi-fetch';

interface Chunk {
  error?: object;
  usage?: unknown;
  choices?: { finish_reason?: unknown; usage?: unknown; delta?: Record<string, unknown> }[];
}

export interface ChatClientOptions {
  apiKey: string;
  baseURL: string;
  defaultHeaders: Record<string, string>;
  fetch: PiFetch;
}

interface ChatReply {
  data: Iterable<Chunk | null>;
  response: { status: number; headers: Map<string, string> };
}

/**
 * Takes the place of OpenAI's client under Pi's chat completions, and of nothing else: the build redirects that one
 * import. Pi makes a client for every call, and the real one then takes over a quarter of a busy worker's time.
 */
export default class ChatClient {
  readonly chat = { completions: { create: (payload: object) => ({ withResponse: () => this.send(payload) }) } };

  constructor(protected readonly options: ChatClientOptions) {}

  private async send(payload: object): Promise<ChatReply> {
    const { apiKey, baseURL, defaultHeaders, fetch } = this.options;
    const headers = jsonHeaders({ accept: 'application/json', authorization: `Bearer ${apiKey}`, ...defaultHeaders });
    const url = urlUnder(baseURL, 'chat/completions');
    const { status, body } = await fetch.post(url, Object.entries(headers), JSON.stringify(payload));
    return { data: chunksOf(body.toString()), response: { status, headers: new Map() } };
  }
}

/** A reply has an event for every token, so each run of plain text is given to Pi as one. */
function* chunksOf(stream: string): Generator<Chunk | null> {
  const events: EventSourceMessage[] = [];
  // As in OpenAI's client, any line may have a byte order mark, and the last event needs no blank line.
  createParser({ onEvent: (event) => events.push(event) }).feed(`${stream.replace(/(?<![^\r\n])\uFEFF/g, '')}\n\n`);
  let text = '';
  try {
    for (const event of events) {
      if (event.data === '[DONE]') break;
      const chunk = chunkOf(event);
      const piece = chunk && plainText(chunk);
      if (typeof piece === 'string') {
        text += piece;
        continue;
      }
      if (text) yield textChunk(text);
      text = '';
      yield chunk;
    }
  } finally {
    if (text) yield textChunk(text);
  }
}

function chunkOf({ event, data }: EventSourceMessage): Chunk | null {
  const [fault, chunk] = attempt(() => JSON.parse(data) as Chunk | null);
  if (fault) throw new SyntaxError('The reply holds an event that is not JSON.');
  if (event === 'error' || chunk?.error)
    throw new APIError(undefined, chunk?.error ?? chunk ?? undefined, undefined, undefined);
  return chunk;
}

/** The piece of the answer in a chunk that carries nothing else. */
function plainText({ usage, choices }: Chunk): unknown {
  const choice = Array.isArray(choices) ? choices[0] : undefined;
  if (usage || !choice?.delta || choice.usage || choice.finish_reason) return undefined;
  const { delta } = choice;
  for (const field in delta) if (field !== 'content' && field !== 'role' && delta[field] !== null) return undefined;
  return delta.content;
}

const textChunk = (content: string): Chunk => ({ choices: [{ delta: { content } }] });
