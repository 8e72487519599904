/** Limits of size that hold on every way in. `docs/configuration.md` lists them for users. */
export const LIMITS = {
  importBytes: 100 * 1024 * 1024,
  importRows: 500_000,
  requestBytes: 100 * 1024 * 1024,
  textChars: 500_000,
  jsonDepth: 64,
  resultsPerRun: 1_000_000,
  variants: 20,
  samples: 100,
  concurrency: 1024,
  pageSize: 1000,
} as const;
