// Builds the product into dist/, skipping each part whose sources have not changed.
// Usage: node scripts/build.ts [all | node | ui | chat | api | bench]
import { globSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { isBuilt, markBuilt, type Part, ROOT, TARGETS, withCheckoutLock } from '../bin/lib/checkout.js';
import { bundleForNode, bundlePage, bundleWorkflows, type NodeBundleOptions } from './bundlers.ts';

/** A change to one of these can change any part. */
const SETTINGS = [
  'package-lock.json',
  'package.json',
  'tsconfig.base.json',
  '.swcrc',
  ...globSync('scripts/b*.ts', { cwd: ROOT }),
];

/** What Temporal's worker loads by path. */
const TEMPORAL_FILES = [
  './workflow/workflow-worker-thread',
  './workflow-log-interceptor',
  'source-map/lib/mappings.wasm',
].map((path) => createRequire(import.meta.resolve('@temporalio/worker')).resolve(path));

interface Recipe {
  entries: string;
  /** Writes the part and resolves with the files that it read. */
  build(entries: string[]): Promise<string[]>;
}

function program(name: string, folder: string, options?: NodeBundleOptions): Recipe {
  return {
    entries: `${folder}/src/main.ts`,
    build: (entries) =>
      bundleForNode(
        name,
        entries.map((entry) => ({ in: entry, out: 'main' })),
        options,
      ),
  };
}

const RECIPES: Record<Part, Recipe> = {
  cli: program('cli', 'apps/cli', { pure: ['contracts', 'config', 'client'] }),
  chat: program('chat', 'apps/chat', { pure: ['contracts', 'config'] }),
  api: program('api', 'apps/api', { preload: ['reflect-metadata'] }),
  worker: program('worker', 'apps/worker', { beside: TEMPORAL_FILES }),
  bench: program('bench', 'bench'),
  threads: {
    entries: 'libs/*/src/**/*.thread.ts',
    build: (entries) =>
      bundleForNode(
        'threads',
        entries.map((entry) => ({ in: entry, out: basename(entry, '.thread.ts') })),
      ),
  },
  workflows: { entries: 'temporal/src/workflows/index.ts', build: ([entry = '']) => bundleWorkflows(entry) },
  ui: {
    entries: 'apps/ui/{vite.config.ts,src/features/*/routes.tsx}',
    build: () => bundlePage('ui', 'apps/ui/vite.config.ts'),
  },
  'chat-ui': { entries: 'apps/chat/web/vite.config.ts', build: ([config = '']) => bundlePage('chat-ui', config) },
};

async function buildPart(part: Part): Promise<void> {
  const recipe = RECIPES[part];
  const entries = globSync(recipe.entries);
  if (entries.length === 0 || isBuilt(part, entries)) return;
  const startedAt = Date.now();
  const inputs = await recipe.build(entries);
  markBuilt(part, { startedAt, inputs: [...new Set([...SETTINGS, ...entries, ...inputs])] });
  console.error(`Built ${part} in ${((Date.now() - startedAt) / 1000).toFixed(1)} s`);
}

const target = process.argv[2] ?? 'all';
const parts = Object.entries(TARGETS).find(([name]) => name === target)?.[1];
if (!parts) throw new Error(`Name one of these targets: ${Object.keys(TARGETS).join(', ')}.`);

// Temporal's bundler trips a deprecation warning that users can do nothing about.
process.noDeprecation = true;
process.chdir(ROOT);
await withCheckoutLock(async () => {
  for (const outcome of await Promise.allSettled(parts.map(buildPart))) {
    if (outcome.status === 'fulfilled') continue;
    console.error(outcome.reason instanceof Error ? outcome.reason.message : outcome.reason);
    process.exitCode = 1;
  }
});
