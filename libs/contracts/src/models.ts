import { z } from 'zod';
import { HttpUrl, Id, JsonObject, MessageSchema, Name, Time, Usd } from './common';
import { LIMITS } from './limits';

/** The built-in model that needs no network, and the `api` that marks it. */
export const OFFLINE = 'offline';

export const ProviderApi = z.enum([
  'openai-completions',
  'openai-responses',
  'azure-openai-responses',
  'openai-codex-responses',
  'anthropic-messages',
  'google-generative-ai',
  'google-interactions',
  'google-vertex',
  'mistral-conversations',
  'bedrock-converse-stream',
  'pi-messages',
]);
export type ProviderApi = z.infer<typeof ProviderApi>;

/** A request carries only what is set here: some models refuse any temperature or token limit. */
export const ModelParameters = z.strictObject({
  temperature: z.number().min(0).max(2).optional(),
  maxTokens: z.int().positive().optional(),
  reasoning: z.enum(['minimal', 'low', 'medium', 'high']).optional(),
  structuredOutput: z.enum(['json-schema', 'tool']).optional().describe('How a judge is asked for its verdict'),
  timeoutMs: z.int().min(100).max(3_600_000).optional().describe('The deadline of one call'),
  extra: JsonObject.optional().describe('Further fields of the request body, sent as they are'),
});
export type ModelParameters = z.infer<typeof ModelParameters>;

/** US dollars per million tokens. */
export const Prices = z.strictObject({ input: Usd, output: Usd, cached: Usd.optional(), cacheWrite: Usd.optional() });
export type Prices = z.infer<typeof Prices>;

export const ApiKeyVariable = z.string().regex(/^[A-Z][A-Z0-9_]*_API_KEY$/, 'Name a variable that ends in _API_KEY');

const ModelFields = z.strictObject({
  name: Name,
  api: ProviderApi,
  baseUrl: HttpUrl,
  model: Name,
  parameters: ModelParameters,
  prices: Prices.nullable(),
  concurrency: z.int().min(1).max(LIMITS.concurrency).nullable(),
  apiKeyEnv: ApiKeyVariable.nullable(),
  apiKey: z.string().trim().min(1).max(8192).nullable().describe('Stored encrypted and never returned'),
});

export const NewModel = ModelFields.partial().required({ name: true, baseUrl: true, model: true });
export type NewModel = z.infer<typeof NewModel>;

export const ModelEdit = ModelFields.omit({ name: true }).partial();
export type ModelEdit = z.infer<typeof ModelEdit>;

/** What a run freezes of a profile. The key is looked up by `id` when a call is made. */
export const FrozenModel = z
  .object({
    id: Id,
    ...ModelFields.pick({ name: true, model: true, parameters: true, prices: true, concurrency: true }).shape,
    api: z.enum([...ProviderApi.options, OFFLINE]),
    baseUrl: z.string(),
  })
  .meta({ id: 'FrozenModel' });
export type FrozenModel = z.infer<typeof FrozenModel>;

export const ModelRole = z.enum(['chat', 'judge', 'accuracy-judge', 'embedding']);
export type ModelRole = z.infer<typeof ModelRole>;

export const ModelProfile = z
  .object({
    ...FrozenModel.shape,
    apiKeyEnv: z.string().nullable(),
    hasStoredKey: z.boolean(),
    defaultFor: z.array(ModelRole),
    createdAt: Time,
  })
  .meta({ id: 'ModelProfile' });
export type ModelProfile = z.infer<typeof ModelProfile>;

export const DefaultModel = z.strictObject({ model: Name.nullable() });
export type DefaultModel = z.infer<typeof DefaultModel>;

export const ConnectionTest = z
  .object({ ok: z.boolean(), ms: z.number(), message: MessageSchema })
  .meta({ id: 'ConnectionTest' });
export type ConnectionTest = z.infer<typeof ConnectionTest>;

/** `input` excludes `cached` and `cacheWrite`; `output` includes reasoning. */
export const Tokens = z
  .object({ input: z.int(), cached: z.int(), cacheWrite: z.int(), output: z.int() })
  .meta({ id: 'Tokens' });
export type Tokens = z.infer<typeof Tokens>;
