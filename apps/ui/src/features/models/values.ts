import { ModelRole, OFFLINE, type Prices } from '@pxchat/contracts';
import type { ModelParameters, ModelProfile, ProviderApi } from '@pxchat/contracts';
import { guessProvider, providerOf, type ProviderId } from './providers';

export const KEY_KINDS = ['pasted', 'variable', 'none'] as const;

export type ModelValues = {
  provider: ProviderId;
  name: string;
  api: ProviderApi;
  baseUrl: string;
  model: string;
  keyKind: (typeof KEY_KINDS)[number];
  apiKey: string;
  apiKeyEnv: string;
  prices: Partial<Prices>;
  parameters: ModelParameters;
  concurrency: number | null;
  roles: ModelRole[];
};

/** What choosing a provider fills in. A key that was pasted for another one must not be sent to it. */
export function providerValues(id: ProviderId): Omit<ModelValues, 'name' | 'parameters' | 'concurrency' | 'roles'> {
  const { api, baseUrl = '', variable } = providerOf(id);
  const keyKind = variable ? 'pasted' : 'none';
  return { provider: id, api, baseUrl, model: '', keyKind, apiKey: '', apiKeyEnv: variable ?? '', prices: {} };
}

/** A first real model is offered for the roles that a run needs and that no real model has yet. */
export function blankValues(profiles: ModelProfile[]): ModelValues {
  const taken = profiles.filter(({ api }) => api !== OFFLINE).flatMap(({ defaultFor }) => defaultFor);
  const roles = ModelRole.options.filter((role) => role !== 'embedding' && !taken.includes(role));
  return { ...providerValues('openai'), name: '', parameters: {}, concurrency: null, roles };
}

export function valuesOf(profile: ModelProfile): ModelValues {
  const { name, api, baseUrl, model, parameters, concurrency, prices, apiKeyEnv, hasStoredKey, defaultFor } = profile;
  const usual = providerValues(guessProvider(profile));
  return {
    ...usual,
    ...{ name, baseUrl, model, parameters, concurrency },
    api: api === OFFLINE ? usual.api : api,
    keyKind: hasStoredKey ? 'pasted' : apiKeyEnv ? 'variable' : 'none',
    apiKeyEnv: apiKeyEnv ?? usual.apiKeyEnv,
    prices: prices ?? {},
    roles: defaultFor,
  };
}

/** The server forgets a pasted key when the address changes. */
export function keepsKey(profile: ModelProfile | undefined, { baseUrl }: ModelValues): boolean {
  return profile !== undefined && profile.hasStoredKey && profile.baseUrl === baseUrl;
}

/** The request that the form stands for, still to be checked against `NewModel`. */
export function requestOf(values: ModelValues, profile: ModelProfile | undefined): unknown {
  const { provider, roles, keyKind, apiKey, apiKeyEnv, prices, ...fields } = values;
  const keys = {
    pasted: { apiKey: apiKey === '' && keepsKey(profile, values) ? undefined : apiKey },
    variable: { apiKeyEnv },
    none: { apiKey: null, apiKeyEnv: null },
  };
  const hasPrices = Object.values(prices).some((price) => price !== undefined);
  return { ...fields, ...keys[keyKind], prices: hasPrices ? prices : null };
}
