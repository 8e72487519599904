import type { Usage } from '@earendil-works/pi-ai';
import type { Prices, Tokens } from '@pxchat/contracts';

export const NO_TOKENS: Tokens = Object.freeze({ input: 0, cached: 0, cacheWrite: 0, output: 0 });

/** Null is unknown, and so is any sum with it. */
export function addTokens(a: Tokens | null, b: Tokens | null): Tokens | null {
  if (!a || !b) return null;
  return {
    input: a.input + b.input,
    cached: a.cached + b.cached,
    cacheWrite: a.cacheWrite + b.cacheWrite,
    output: a.output + b.output,
  };
}

/** Null is unknown, and so is any sum with it. */
export function addCosts(a: number | null, b: number | null): number | null {
  return a === null || b === null ? null : a + b;
}

/** Pi reports a missing usage as zeros, and no real request has none. */
export function tokensOf({ input, cacheRead, cacheWrite, output }: Usage): Tokens | null {
  return input + cacheRead + cacheWrite + output > 0 ? { input, cached: cacheRead, cacheWrite, output } : null;
}

/** Tokens of the cache that have no price of their own cost as much as other input. */
export function costOf(tokens: Tokens | null, prices: Prices | null): number | null {
  if (!tokens || !prices) return null;
  const { input, output, cached = input, cacheWrite = input } = prices;
  return (
    (tokens.input * input + tokens.cached * cached + tokens.cacheWrite * cacheWrite + tokens.output * output) / 1e6
  );
}
