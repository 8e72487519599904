import { appendFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '../serve';
import { scriptedAgent } from './agent';
import { chance, embedding } from './hashing';
import { scriptedJudge } from './judge';
import { type ChatRequest, sendError, sendJson, sendReply, USAGE } from './wire';

export interface ModelServerOptions {
  port: number;
  /** The mean delay of a call, in milliseconds. */
  latency: number;
  /** From 0, a fixed delay, to 1, an exponential one. */
  jitter: number;
  /** The share of calls that get a 500. */
  errorRate: number;
  /** Calls in flight past this many get a 429 with Retry-After. */
  limit: number | null;
  /** The calls that are left before each gets a 429 `insufficient_quota`. */
  quota: number | null;
  /** A file to which each chat request is appended as a line of JSON. */
  log?: string;
  /** Keeps each chat request for `requests()`. */
  record?: boolean;
}

export interface ModelServerStats {
  /** Served calls by model id. */
  calls: Record<string, number>;
  served: number;
  embedded: number;
  rejected: number;
  peakInFlight: number;
  latencySumMs: number;
  /** From the first call's start to the last call's end. */
  spanMs: number;
}

export interface ModelServer {
  /** The base URL, which ends in `/v1`. */
  url: string;
  /** May be changed while the server runs. */
  options: ModelServerOptions;
  /** Reads the counters and resets them. */
  stats(): ModelServerStats;
  served(): number;
  /** The chat requests received while `options.record` was on. */
  requests(): ChatRequest[];
  close(): Promise<void>;
}

interface EmbeddingRequest {
  model: string;
  input: string | string[];
  encoding_format?: string;
}

const DEFAULTS: ModelServerOptions = { port: 0, latency: 0, jitter: 0, errorRate: 0, limit: null, quota: null };

function noStats(): ModelServerStats {
  return { calls: {}, served: 0, embedded: 0, rejected: 0, peakInFlight: 0, latencySumMs: 0, spanMs: 0 };
}

/** A scripted OpenAI-compatible server on loopback. Models named `judge…` grade, and all others answer. */
export async function startModelServer(given: Partial<ModelServerOptions> = {}): Promise<ModelServer> {
  const options = { ...DEFAULTS, ...given };
  const agent = scriptedAgent();
  const recorded: ChatRequest[] = [];
  let counters = noStats();
  let firstCallAt: number | undefined;
  let inFlight = 0;
  let serials = 0;

  function stats(): ModelServerStats {
    const taken = counters;
    counters = noStats();
    firstCallAt = undefined;
    return taken;
  }

  function refusal(body: { model: string; temperature?: unknown }, serial: number): [number, string] | undefined {
    if (options.quota !== null && options.quota <= 0) return [429, 'insufficient_quota'];
    if (options.limit !== null && inFlight >= options.limit) return [429, 'rate_limit_exceeded'];
    if (options.errorRate > 0 && chance(`error ${serial}`) < options.errorRate) return [500, 'server_error'];
    const tuned = 'max_tokens' in body || (body.temperature ?? 1) !== 1;
    return tuned && body.model.includes('reasoning') ? [400, 'unsupported_parameter'] : undefined;
  }

  /** Runs one call under the limits, faults and delay. `reply` sends the answer, or returns an error status. */
  async function call(
    body: { model: string },
    response: ServerResponse,
    reply: (serial: number) => number | undefined,
  ): Promise<void> {
    const refuse = (status: number, code: string): void => {
      counters.rejected++;
      sendError(response, status, code);
    };
    const serial = ++serials;
    const refused = refusal(body, serial);
    if (refused) return refuse(...refused);
    if (options.quota) options.quota--;

    firstCallAt ??= performance.now();
    counters.peakInFlight = Math.max(counters.peakInFlight, ++inFlight);
    const closed = new Promise((resolve) => response.once('close', resolve));
    try {
      const { latency, jitter } = options;
      const delay = latency && latency * (1 - jitter * (1 + Math.log(1 - chance(`delay ${serial}`))));
      if (delay > 0) await sleep(delay);
      const status = reply(serial);
      if (status) return refuse(status, 'scripted_error');
      counters.served++;
      counters.calls[body.model] = (counters.calls[body.model] ?? 0) + 1;
      counters.latencySumMs += delay;
      counters.spanMs = performance.now() - (firstCallAt ??= performance.now());
      if (!response.writableEnded) await closed;
    } finally {
      inFlight--;
    }
  }

  function chat(body: ChatRequest, response: ServerResponse): Promise<void> {
    if (options.record) recorded.push(body);
    if (options.log) appendFileSync(options.log, `${JSON.stringify(body)}\n`);
    return call(body, response, (serial) => {
      const reply = body.model.startsWith('judge') ? scriptedJudge(body) : agent(body);
      if (!reply.status) sendReply(response, body, reply, serial);
      return reply.status;
    });
  }

  function embed(body: EmbeddingRequest, response: ServerResponse): Promise<void> {
    return call(body, response, () => {
      const data = [body.input].flat().map((text, index) => {
        const vector = embedding(text);
        const encoded = body.encoding_format === 'base64' ? Buffer.from(vector.buffer).toString('base64') : [...vector];
        return { object: 'embedding', index, embedding: encoded };
      });
      counters.embedded += data.length;
      sendJson(response, 200, { object: 'list', model: body.model, data, usage: USAGE });
      return undefined;
    });
  }

  async function route({ method, url }: IncomingMessage, text: string, response: ServerResponse): Promise<void> {
    const body = JSON.parse(text || '{}');
    switch (`${method} ${url}`) {
      case 'POST /v1/chat/completions':
        return chat(body, response);
      case 'POST /v1/embeddings':
        return embed(body, response);
      case 'GET /v1/models':
        return sendJson(response, 200, {
          object: 'list',
          data: ['agent', 'judge'].map((id) => ({ id, object: 'model' })),
        });
      case 'POST /options':
        return sendJson(response, 200, Object.assign(options, body));
      case 'POST /stats':
        return sendJson(response, 200, stats());
      default:
        return sendError(response, 404, 'not_found');
    }
  }

  const { url, close } = await serve(route, options.port);
  return { url: `${url}/v1`, options, stats, served: () => counters.served, requests: () => [...recorded], close };
}
