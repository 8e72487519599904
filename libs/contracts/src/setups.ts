import { z } from 'zod';
import { HttpUrl, LongText, Name } from './common';
import { ApiKeyVariable } from './models';
import { Topic } from './topics';

export const ToolName = z.enum([
  'read',
  'grep',
  'find',
  'ls',
  'bash',
  'ragSearch',
  'query',
  'pricingTable2024',
  'signal',
]);
export type ToolName = z.infer<typeof ToolName>;

const timeoutMs = z.int().min(100).max(3_600_000).default(300_000).describe('The deadline of one turn');

/** An agent that runs here, on Pi. */
export const PiSetup = z.strictObject({
  systemPrompt: LongText.default(''),
  model: Name.nullable().default(null).describe('A profile’s name; null is the default chat model'),
  tools: z.array(ToolName).max(20).default([]),
  signals: z.array(Name).max(200).default([]),
  topics: z.array(Topic).max(200).default([]),
  maxModelCalls: z.int().min(1).max(200).default(20).describe('The cap on model calls in one turn'),
  timeoutMs,
});
export type PiSetup = z.infer<typeof PiSetup>;

const JsonPath = z.string().startsWith('$').max(500);

/** The team's own service, answering in JSON or SSE. */
export const HttpSetup = z.strictObject({
  http: z.strictObject({
    url: HttpUrl,
    headers: z.record(z.string(), z.string()).default({}),
    body: z.unknown().default({ question: '{{prompt}}' }),
    answer: JsonPath,
    passages: JsonPath.optional(),
    toolCalls: JsonPath.optional(),
    signals: JsonPath.optional(),
    usage: JsonPath.optional(),
  }),
  timeoutMs,
});
export type HttpSetup = z.infer<typeof HttpSetup>;

/** The team's own service, behind an OpenAI-compatible endpoint. */
export const OpenAiSetup = z.strictObject({
  openai: z.strictObject({ baseUrl: HttpUrl, model: Name, apiKeyEnv: ApiKeyVariable.optional() }),
  timeoutMs,
});
export type OpenAiSetup = z.infer<typeof OpenAiSetup>;

export const Setup = z.union([PiSetup, HttpSetup, OpenAiSetup]).meta({ id: 'Setup' });
export type Setup = z.infer<typeof Setup>;

/** The kind of setup that a value claims to be. */
export function kindOf(value: object): 'pi' | 'http' | 'openai' {
  return 'http' in value ? 'http' : 'openai' in value ? 'openai' : 'pi';
}

/** Unlike the union, one kind's schema names the field of each fault. */
export function setupSchemaOf(value: object): z.ZodType<Setup> {
  return { pi: PiSetup, http: HttpSetup, openai: OpenAiSetup }[kindOf(value)];
}

export function isPiSetup(setup: Setup): setup is PiSetup {
  return 'tools' in setup;
}

export const SignalDefinition = z
  .object({ name: z.string(), description: z.string() })
  .meta({ id: 'SignalDefinition' });
export type SignalDefinition = z.infer<typeof SignalDefinition>;
