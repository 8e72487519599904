import type { Prices, ProviderApi } from '@pxchat/contracts';

/** What Pi's catalogue says of a model. Its prices are per million tokens too. */
interface Listed {
  id: string;
  cost: { input: number; output: number; cacheRead: number; cacheWrite: number };
}

export interface Provider {
  /** A brand, the same in every language. The plain compatible server has none. */
  brand?: string;
  api: ProviderApi;
  /** Left out where each customer has an address of their own, like `example`. */
  baseUrl?: string;
  example?: string;
  /** The usual name of its key's variable. Left out where no key is needed. */
  variable?: string;
  catalogue?: () => Promise<Record<string, Listed>>;
}

const PROVIDERS = {
  openai: {
    brand: 'OpenAI',
    api: 'openai-responses',
    baseUrl: 'https://api.openai.com/v1',
    variable: 'OPENAI_API_KEY',
    catalogue: async () => (await import('@earendil-works/pi-ai/providers/openai.models')).OPENAI_MODELS,
  },
  anthropic: {
    brand: 'Anthropic',
    api: 'anthropic-messages',
    baseUrl: 'https://api.anthropic.com',
    variable: 'ANTHROPIC_API_KEY',
    catalogue: async () => (await import('@earendil-works/pi-ai/providers/anthropic.models')).ANTHROPIC_MODELS,
  },
  google: {
    brand: 'Google Gemini',
    api: 'google-generative-ai',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
    variable: 'GEMINI_API_KEY',
    catalogue: async () => (await import('@earendil-works/pi-ai/providers/google.models')).GOOGLE_MODELS,
  },
  azure: {
    brand: 'Azure OpenAI',
    api: 'azure-openai-responses',
    example: 'https://RESOURCE.openai.azure.com/openai/v1',
    variable: 'AZURE_OPENAI_API_KEY',
    catalogue: async () => (await import('@earendil-works/pi-ai/providers/azure.models')).AZURE_MODELS,
  },
  bedrock: {
    brand: 'Amazon Bedrock',
    api: 'bedrock-converse-stream',
    baseUrl: 'https://bedrock-runtime.us-east-1.amazonaws.com',
    variable: 'BEDROCK_API_KEY',
    catalogue: async () =>
      (await import('@earendil-works/pi-ai/providers/amazon-bedrock.models')).AMAZON_BEDROCK_MODELS,
  },
  mistral: {
    brand: 'Mistral',
    api: 'mistral-conversations',
    baseUrl: 'https://api.mistral.ai',
    variable: 'MISTRAL_API_KEY',
    catalogue: async () => (await import('@earendil-works/pi-ai/providers/mistral.models')).MISTRAL_MODELS,
  },
  openrouter: {
    brand: 'OpenRouter',
    api: 'openai-completions',
    baseUrl: 'https://openrouter.ai/api/v1',
    variable: 'OPENROUTER_API_KEY',
    catalogue: async () => (await import('@earendil-works/pi-ai/providers/openrouter.models')).OPENROUTER_MODELS,
  },
  ollama: { brand: 'Ollama', api: 'openai-completions', baseUrl: 'http://localhost:11434/v1' },
  compatible: { api: 'openai-completions', example: 'https://llm.example.com/v1', variable: 'LLM_API_KEY' },
} satisfies Record<string, Provider>;

export type ProviderId = keyof typeof PROVIDERS;
export const PROVIDER_IDS = Object.keys(PROVIDERS) as ProviderId[];

export function providerOf(id: ProviderId): Provider {
  return PROVIDERS[id];
}

/** A profile does not record the choice that filled it in. Its address tells, or else an API that only one has. */
export function guessProvider({ api, baseUrl }: { api: string; baseUrl: string }): ProviderId {
  const byApi = api.startsWith('openai-') ? undefined : PROVIDER_IDS.find((id) => providerOf(id).api === api);
  return PROVIDER_IDS.find((id) => providerOf(id).baseUrl === baseUrl) ?? byApi ?? 'compatible';
}

/** The provider's models with their list prices. A price of zero or less in the catalogue means that it is not known. */
export async function listModels(id: ProviderId): Promise<Map<string, Partial<Prices>>> {
  const known = (price: number): number | undefined => (price > 0 ? price : undefined);
  return new Map(
    Object.values((await providerOf(id).catalogue?.()) ?? {}).map(({ id, cost }) => [
      id,
      {
        input: known(cost.input),
        output: known(cost.output),
        cached: known(cost.cacheRead),
        cacheWrite: known(cost.cacheWrite),
      },
    ]),
  );
}
