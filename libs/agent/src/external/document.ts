import { type Fault, type HttpResponse, streamFault } from '@pxchat/models';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { type JsonValue, query } from 'jsonpath-rfc9535';

/** A response that paths can be applied to. */
export interface ResponseDocument {
  isStream: boolean;
  /** What a JSONPath matches, leaving out nulls. */
  select(path: string | undefined): JsonValue[];
}

const rawJson = Reflect.get(JSON, 'rawJSON') as (source: string) => unknown;

/** Keeps the digits of an id that a number cannot hold. */
function exactIntegers(_: string, value: unknown, context?: { source?: string }): unknown {
  const inexact = typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return inexact && context?.source ? rawJson(context.source) : value;
}

export function parseJson(text: string): JsonValue | undefined {
  try {
    return JSON.parse(text, /\d{16}/.test(text) ? exactIntegers : undefined);
  } catch {
    return undefined;
  }
}

function matches(value: JsonValue, path: string | undefined): JsonValue[] {
  return path ? query(value, path).filter((match) => match !== null) : [];
}

function eventsIn(text: string): EventSourceMessage[] {
  const events: EventSourceMessage[] = [];
  // Servers often leave out the blank line after the last event.
  createParser({ onEvent: (event) => events.push(event) }).feed(`${text}\n\n`);
  return events.filter(({ data }) => data !== '[DONE]');
}

function readStream(text: string, answerPath: string): ResponseDocument | Fault {
  const events = eventsIn(text);
  const parsed = events.map(({ data }) => parseJson(data));
  const failed = events.find(({ event }, index) => {
    const fields: Record<string, unknown> = Object(parsed[index]);
    return event === 'error' || fields.type === 'error' || fields.error;
  });
  if (failed) return streamFault(`The stream reported an error: ${failed.data}`);

  // Pieces of plain text can happen to be JSON, as "12" is.
  const isPlainText = answerPath === '$' && parsed.includes(undefined);
  if (!isPlainText && parsed.at(-1) === undefined && events.at(-1)?.data.startsWith('{')) {
    return streamFault('The stream ended in the middle of an event');
  }
  const values = isPlainText ? events.map(({ data }) => data) : parsed.filter((value) => value !== undefined);
  return {
    isStream: true,
    select(path) {
      const found = values.flatMap((value) => matches(value, path));
      // A path such as `$[-1].text` or `$[?@.type=='delta'].text` chooses among the events.
      return found.length > 0 ? found : matches(values, path);
    },
  };
}

export function readDocument({ headers, body }: HttpResponse, answerPath: string): ResponseDocument | Fault {
  const text = new TextDecoder().decode(body);
  const type = String(headers['content-type']);
  if (type.includes('text/event-stream')) return readStream(text, answerPath);
  const value = answerPath === '$' && type.includes('text/plain') ? text : parseJson(text);
  if (value === undefined) return { kind: 'rejected', message: `The response is neither JSON nor SSE: ${text}` };
  return { isStream: false, select: (path) => matches(value, path) };
}
