import { randomUUID } from 'node:crypto';
import type { Citation, HttpSetup, SentSignal, Tokens, TraceStep, Turn } from '@pxchat/contracts';
import { type Fault, type HttpResponse, streamFault } from '@pxchat/models';
import { z } from 'zod';
import { parseJson, readDocument } from './document';

/** Where the parts of a reply are. `finishReason` is for the protocols that say whether the answer is whole. */
export type ReplyPaths = Omit<HttpSetup['http'], 'url' | 'headers' | 'body'> & { finishReason?: string };

export interface Reply extends Pick<Turn, 'trace' | 'citations' | 'signals' | 'tokens'> {
  text: string;
}

const Count = z.int().nonnegative();

function asText(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}

/** The first of these fields that a value has. Services differ in what they call the same thing. */
function field(value: unknown, ...names: string[]): unknown {
  const fields: Record<string, unknown> = Object(value);
  return names.map((name) => fields[name]).find((found) => found !== undefined && found !== null);
}

function citationOf(passage: unknown): Citation {
  return {
    source: asText(field(passage, 'source', 'url', 'path', 'title', 'id')),
    text: asText(field(passage, 'text', 'content', 'page_content') ?? passage),
  };
}

function toolStepOf(item: unknown): TraceStep {
  const call = field(item, 'function') ?? item;
  const input = field(call, 'arguments', 'args', 'input') ?? {};
  return {
    type: 'tool',
    name: asText(field(call, 'name', 'tool', 'toolName') ?? call),
    arguments: (typeof input === 'string' && parseJson(input)) || input,
    result: asText(field(item, 'result', 'output')),
    isError: field(item, 'isError') === true,
    ms: 0,
  };
}

function signalOf(signal: unknown): SentSignal {
  const id = asText(field(signal, 'id') ?? randomUUID());
  return { id, name: asText(field(signal, 'name') ?? signal), payload: field(signal, 'payload') };
}

function tokensOf(usage: unknown): Tokens | null {
  const input = Count.safeParse(field(usage, 'prompt_tokens', 'input_tokens', 'inputTokens', 'input')).data;
  const output = Count.safeParse(field(usage, 'completion_tokens', 'output_tokens', 'outputTokens', 'output')).data;
  if (input === undefined || output === undefined) return null;
  const details = field(usage, 'prompt_tokens_details', 'input_tokens_details');
  const cached = Math.min(Count.safeParse(field(details, 'cached_tokens')).data ?? 0, input);
  return { input: input - cached, cached, cacheWrite: 0, output };
}

function extract(response: HttpResponse, paths: ReplyPaths): Reply | Fault {
  const document = readDocument(response, paths.answer);
  if ('kind' in document) return document;
  const finishReason = document.select(paths.finishReason).at(-1);
  if (finishReason === 'length' || finishReason === 'content_filter' || finishReason === 'tool_calls') {
    return { kind: 'rejected', message: `The answer was not finished (finish_reason: ${finishReason})` };
  }
  if (paths.finishReason && document.isStream && !finishReason && !response.body.includes('[DONE]')) {
    return streamFault('The stream ended before the answer was finished');
  }
  const pieces = document.select(paths.answer);
  if (pieces.length === 0) {
    return { kind: 'rejected', message: `Nothing is at ${paths.answer} in the response: ${response.body.toString()}` };
  }
  const isText = pieces.length === 1 || document.isStream || pieces.every((piece) => typeof piece === 'string');
  const text = isText ? pieces.map(asText).join(document.isStream ? '' : '\n') : JSON.stringify(pieces);
  return {
    text,
    trace: [...document.select(paths.toolCalls).flat().map(toolStepOf), { type: 'text', text }],
    citations: document.select(paths.passages).flat().map(citationOf),
    signals: document.select(paths.signals).flat().map(signalOf),
    tokens: tokensOf(document.select(paths.usage).at(-1)),
  };
}

/** Takes a successful response apart. */
export function readReply(response: HttpResponse, paths: ReplyPaths): Reply | Fault {
  try {
    return extract(response, paths);
  } catch (error) {
    return { kind: 'rejected', message: `The response cannot be read with the setup’s paths: ${String(error)}` };
  }
}
