import type { Api, AssistantMessage, Model, SimpleStreamOptions } from '@earendil-works/pi-ai';
import { normalizeContext } from '@earendil-works/pi-ai/utils/transcript';
import type { FrozenModel, ProviderApi, Tokens } from '@pxchat/contracts';
import { isPlainObject, memoize, omit } from 'es-toolkit';
import { APIS, type Fields } from './apis';
import type { ModelRequest } from './call';
import { type Fault, responseFault, streamFault } from './faults';
import { loadDispatcher, USER_AGENT } from './http';
import { assistantMessage, PROVIDER } from './messages';
import { piFetch, type Wire } from './pi-fetch';
import { NO_TOKENS, tokensOf } from './usage';

export type RemoteModel = FrozenModel & { api: ProviderApi };

export interface PiReply {
  message: AssistantMessage;
  fault: Fault | null;
  tokens: Tokens | null;
}

/** Given no key, Pi and the SDKs look for one in the environment. `piFetch` does not send this one. */
const NO_KEY = 'none';
/** For the APIs that need a limit where the profile has none. */
const ANSWER_TOKENS = 8192;
const REASONING_TOKENS = 32_000;
const IDENTITY = { userAgent: { custom: USER_AGENT } };

const loadApi = memoize((api: ProviderApi) => APIS[api].load());

/** Loads what the first call to the most usual API would wait for. */
export async function preloadCalls(): Promise<void> {
  await Promise.all([loadDispatcher(), loadApi('openai-completions')]);
}

/** The profile as Pi describes a model. Costs are worked out here, and no context window is assumed. */
export function piModel({ name, api, baseUrl, model, parameters }: FrozenModel): Model<Api> {
  return {
    id: model,
    name,
    api,
    provider: PROVIDER,
    baseUrl,
    input: ['text'],
    reasoning: parameters.reasoning !== undefined,
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    contextWindow: 0,
    maxTokens: parameters.maxTokens ?? (parameters.reasoning ? REASONING_TOKENS : ANSWER_TOKENS),
  };
}

/** Merges objects at any depth. Unlike the usual merges, it replaces arrays and lets `undefined` take a field out. */
function overlay(payload: Fields, fields: Fields | undefined): Fields {
  const merged = { ...payload };
  for (const [key, value] of Object.entries(fields ?? {})) {
    const present = merged[key];
    merged[key] = isPlainObject(value) && isPlainObject(present) ? overlay(present, value) : value;
  }
  return merged;
}

function faultOf(message: AssistantMessage, wire: Wire): Fault | null {
  if (wire.fault) return wire.fault;
  if (message.stopReason !== 'error' && message.stopReason !== 'aborted') return null;
  const text = message.errorMessage ?? 'The provider reported an error';
  // Either Pi could not build the request, or the provider chose to stop, as a content filter does.
  const stopped = message.rawStopReason !== undefined && !/error|malformed/i.test(message.rawStopReason);
  if (!wire.response || stopped) return { kind: 'rejected', message: text };
  const type = String(wire.response.headers['content-type']);
  if (/html|json/.test(type)) {
    const start = wire.response.body.toString();
    return streamFault(`Expected a stream of events but got ${type}. Check the base URL and the API. ${start}`);
  }
  return streamFault(text);
}

/** AWS's client takes no `fetch`, so what it met is pieced together from what Pi reports. */
function bedrockFault({ stopReason, rawStopReason, errorMessage = '', diagnostics }: AssistantMessage): Fault | null {
  if (stopReason !== 'error' && stopReason !== 'aborted') return null;
  if (rawStopReason) return { kind: 'rejected', message: errorMessage };
  const status = Number(diagnostics?.find(({ type }) => type === 'bedrock_response_failure')?.details?.status ?? 200);
  return responseFault({ status, headers: {}, body: Buffer.from(errorMessage) }) ?? streamFault(errorMessage);
}

/** Sends one request through Pi, with nothing in it that neither the profile nor the request asks for. */
export async function sendThroughPi(
  model: RemoteModel,
  apiKey: string | undefined,
  request: ModelRequest,
  signal: AbortSignal,
): Promise<PiReply> {
  const traits = APIS[model.api];
  const { temperature, maxTokens, reasoning, structuredOutput, extra } = model.parameters;
  const output = request.output && { ...request.output, schema: omit(request.output.schema, ['$schema']) };
  const schemaFields = output && structuredOutput !== 'tool' ? traits.jsonSchema?.(output) : undefined;
  const tool = output &&
    !schemaFields && { name: output.name, description: output.description, parameters: output.schema };
  const forced = tool && !(reasoning && traits.reasoningForbidsForcing);
  const overlays = [
    maxTokens ? undefined : traits.noTokenLimit,
    schemaFields,
    extra && (traits.wrapExtra?.(extra) ?? extra),
  ];
  const isBedrock = model.api === 'bedrock-converse-stream';
  const wire: Wire = {};
  const options: SimpleStreamOptions = {
    apiKey: apiKey ?? NO_KEY,
    temperature,
    maxTokens,
    reasoning,
    // Each API takes its own choices here, though the shared type lists only those common to all.
    toolChoice: forced ? (traits.forceTool as 'auto') : undefined,
    identity: IDENTITY,
    cacheRetention: 'none',
    transport: 'sse',
    maxRetries: 0,
    // The signal is the deadline. This only lifts the SDKs' own ten minutes.
    timeoutMs: 2 ** 31 - 1,
    onPayload: (payload) => overlays.reduce<Fields>(overlay, payload as Fields),
    ...traits.options?.(model, apiKey ?? NO_KEY),
    ...(isBedrock
      ? { signal, onResponse: ({ status }) => void (wire.started = status < 300) }
      : { fetch: piFetch(wire, apiKey, signal) }),
  };

  const { streamSimple } = await loadApi(model.api);
  const described = { ...piModel(model), compat: await traits.compat?.(model) };
  const context = normalizeContext(tool ? { ...request.context, tools: [tool] } : request.context);
  let message: AssistantMessage;
  try {
    message = await streamSimple(described, context, options).result();
  } catch (error) {
    message = { ...assistantMessage(model, []), stopReason: 'error', errorMessage: String(error) };
  }
  if (isBedrock) wire.fault = bedrockFault(message);

  const fault = faultOf(message, wire);
  // A request that was refused or never arrived is free. One that broke off cost something, which nobody has told us.
  const free = fault && !signal.aborted && !wire.started;
  return { message, fault, tokens: tokensOf(message.usage) ?? (free ? NO_TOKENS : null) };
}
