import type { Api, Model, ProviderStreams, SimpleStreamOptions } from '@earendil-works/pi-ai';
import type { FrozenModel, ProviderApi } from '@pxchat/contracts';
import { isPlainObject, mapValues, omit, pick } from 'es-toolkit';
import type { ModelRequest } from './call';

export type Fields = Record<string, unknown>;
type Output = NonNullable<ModelRequest['output']>;

/** What differs between Pi's APIs. `Fields` are laid over the payload that Pi has built. */
export interface ApiTraits {
  load(): Promise<Pick<ProviderStreams, 'streamSimple'>>;
  /** Takes out the token limit that Pi always sets. Absent where the API needs one. */
  noTokenLimit?: Fields;
  /** Asks for a reply that follows a JSON schema. Absent where the API cannot. */
  jsonSchema?(output: Output): Fields;
  /** The tool choice that makes the model call a tool. */
  forceTool: 'required' | 'any';
  /** Set where a model that reasons refuses a forced tool call. */
  reasoningForbidsForcing?: true;
  /** Where fields go that must reach the body as they are, if not into the payload itself. */
  wrapExtra?(extra: Fields): Fields;
  options?(model: FrozenModel, apiKey: string): SimpleStreamOptions;
  compat?(model: FrozenModel): Promise<Model<Api>['compat']>;
}

const BEDROCK_REGION = /bedrock-runtime(?:-fips)?\.([a-z\d-]+)\./;

const BOUNDS = [
  'minimum',
  'maximum',
  'exclusiveMinimum',
  'exclusiveMaximum',
  'multipleOf',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
];

/** Anthropic refuses bounds in an output schema, so they are told to the model in words. */
function boundsInWords(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(boundsInWords);
  if (!isPlainObject(schema)) return schema;
  const bounds = BOUNDS.filter((keyword) => typeof schema[keyword] === 'number');
  const rest = mapValues(omit(schema, bounds), boundsInWords);
  if (bounds.length === 0) return rest;
  return { ...rest, description: `${schema.description ?? ''} ${JSON.stringify(pick(schema, bounds))}`.trim() };
}

const chatSchema = (output: Output): Fields => ({
  response_format: { type: 'json_schema', json_schema: { ...output, strict: true } },
});

const RESPONSES = {
  noTokenLimit: { max_output_tokens: undefined },
  jsonSchema: (output) => ({ text: { format: { type: 'json_schema', ...output, strict: true } } }),
  forceTool: 'required',
} satisfies Partial<ApiTraits>;

const GEMINI = {
  noTokenLimit: { config: { maxOutputTokens: undefined } },
  jsonSchema: ({ schema }) => ({ config: { responseMimeType: 'application/json', responseJsonSchema: schema } }),
  forceTool: 'any',
  wrapExtra: (extraBody) => ({ config: { httpOptions: { extraBody } } }),
} satisfies Partial<ApiTraits>;

export const APIS: Record<ProviderApi, ApiTraits> = {
  'openai-completions': {
    load: () => import('@earendil-works/pi-ai/api/openai-completions'),
    noTokenLimit: { max_tokens: undefined, max_completion_tokens: undefined },
    jsonSchema: chatSchema,
    forceTool: 'required',
    // Pi would send `store: false`, which is OpenAI's default and which some compatible servers refuse.
    compat: async () => ({ supportsStore: false }),
  },
  'openai-responses': { ...RESPONSES, load: () => import('@earendil-works/pi-ai/api/openai-responses') },
  'azure-openai-responses': {
    ...RESPONSES,
    load: () => import('@earendil-works/pi-ai/api/azure-openai-responses'),
    // Pi prefers this variable to the model's base URL, which would send the key elsewhere.
    options: ({ baseUrl }) => ({ env: { AZURE_OPENAI_BASE_URL: baseUrl } }),
  },
  'openai-codex-responses': { ...RESPONSES, load: () => import('@earendil-works/pi-ai/api/openai-codex-responses') },
  'anthropic-messages': {
    load: () => import('@earendil-works/pi-ai/api/anthropic-messages'),
    jsonSchema: ({ schema }) => ({ output_config: { format: { type: 'json_schema', schema: boundsInWords(schema) } } }),
    forceTool: 'any',
    reasoningForbidsForcing: true,
    // Newer models take an effort in place of a thinking budget, and Pi's catalogue knows which.
    compat: async ({ model }) => {
      const { ANTHROPIC_MODELS } = await import('@earendil-works/pi-ai/providers/anthropic.models');
      const known = Object.values(ANTHROPIC_MODELS).find(({ id }) => id === model);
      return { forceAdaptiveThinking: known?.compat?.forceAdaptiveThinking };
    },
  },
  'google-generative-ai': { ...GEMINI, load: () => import('@earendil-works/pi-ai/api/google-generative-ai') },
  'google-vertex': { ...GEMINI, load: () => import('@earendil-works/pi-ai/api/google-vertex') },
  'google-interactions': {
    load: () => import('@earendil-works/pi-ai/api/google-interactions'),
    noTokenLimit: { generation_config: { max_output_tokens: undefined } },
    forceTool: 'any',
    options: (_, apiKey) => ({ headers: { authorization: `Bearer ${apiKey}` } }),
  },
  'mistral-conversations': {
    load: () => import('@earendil-works/pi-ai/api/mistral-conversations'),
    noTokenLimit: { maxTokens: undefined },
    jsonSchema: chatSchema,
    forceTool: 'any',
  },
  'bedrock-converse-stream': {
    load: () => import('@earendil-works/pi-ai/api/bedrock-converse-stream'),
    // Pi prefers the environment's region to the one in the base URL.
    options: ({ baseUrl }) => ({ env: { AWS_REGION: BEDROCK_REGION.exec(baseUrl)?.[1] ?? 'us-east-1' } }),
    forceTool: 'any',
    reasoningForbidsForcing: true,
  },
  'pi-messages': {
    load: () => import('@earendil-works/pi-ai/api/pi-messages'),
    noTokenLimit: {},
    forceTool: 'required',
  },
};
