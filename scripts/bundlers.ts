import { existsSync, globSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, parse, relative, resolve } from 'node:path';
import { build } from 'esbuild';
import { DIST, ROOT } from '../bin/lib/checkout.js';
import {
  decoratorMetadata,
  onlyWhatIsUsed,
  ownChatClient,
  requiredBuiltins,
  temporalSdk,
  twoDatabaseDrivers,
} from './bundler-plugins.ts';

/**
 * Packages that load native code or files from their own folder. Everything else is bundled, to start faster,
 * and so is among the package's `devDependencies`.
 */
const UNBUNDLED = ['better-sqlite3', '@electric-sql/*', 'just-bash', 'open', 'playwright-core', 'swagger-ui-dist'];

/** Optional peers that dependencies mention and the product never loads. */
const ABSENT = [
  '@aws-sdk/client-s3',
  '@fastify/multipart',
  '@fastify/view',
  '@nestjs/microservices',
  '@nestjs/platform-express',
  '@nestjs/platform-socket.io',
  '@nestjs/websockets',
  'class-transformer',
  'class-validator',
  'expo-sqlite',
  'memfs',
  'pg-native',
  'unionfs',
  'webpack',
];

/** Bundled CommonJS still calls `require` for Node's own modules. */
const REQUIRE =
  "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);";

const DAY_MS = 24 * 60 * 60 * 1000;

/** The project's own files among those that a bundler read. */
function projectFiles(paths: string[]): string[] {
  return paths
    .map((path) => relative(ROOT, resolve(path)))
    .filter((path) => !path.startsWith('..') && !path.includes('node_modules') && !path.includes('\0'))
    .filter((path) => existsSync(path));
}

/** A server that is running may still load chunks of an earlier build, so those stay for a day. */
function removeOldChunks(outdir: string, current: string[]): void {
  const kept = new Set(current.map((path) => resolve(path)));
  for (const path of globSync('*.js', { cwd: outdir }).map((name) => join(outdir, name))) {
    if (!kept.has(path) && statSync(path).mtimeMs < Date.now() - DAY_MS) rmSync(path);
  }
}

export interface NodeBundleOptions {
  /** Files that a dependency looks for next to itself. */
  beside?: string[];
  /** Packages that must run first. Code splitting does not keep the order of side effects across chunks. */
  preload?: string[];
  /** Libraries whose files do nothing on import that this program needs. */
  pure?: string[];
}

export async function bundleForNode(
  folder: string,
  entryPoints: { in: string; out: string }[],
  { beside = [], preload = [], pure = [] }: NodeBundleOptions = {},
): Promise<string[]> {
  const outdir = join(DIST, folder);
  const { metafile } = await build({
    entryPoints: [...entryPoints, ...beside.map((path) => ({ in: path, out: parse(path).name }))],
    outdir,
    absWorkingDir: ROOT,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node22',
    keepNames: true,
    metafile: true,
    logLevel: 'silent',
    tsconfig: 'tsconfig.base.json',
    external: [...UNBUNDLED, ...ABSENT, ...preload],
    banner: { js: [...preload.map((name) => `import '${name}';`), REQUIRE].join(' ') },
    define: { __dirname: 'import.meta.dirname', __filename: 'import.meta.filename' },
    loader: { '.wasm': 'copy' },
    plugins: [
      decoratorMetadata,
      ownChatClient,
      requiredBuiltins,
      temporalSdk,
      twoDatabaseDrivers,
      ...(pure.length > 0 ? [onlyWhatIsUsed(pure)] : []),
    ],
  });
  removeOldChunks(outdir, Object.keys(metafile.outputs));
  return projectFiles(Object.keys(metafile.inputs));
}

export async function bundleWorkflows(entry: string): Promise<string[]> {
  const { bundleWorkflowCode, DefaultLogger } = await import('@temporalio/worker');
  const { paths } = JSON.parse(readFileSync('tsconfig.base.json', 'utf8')).compilerOptions as {
    paths: Record<string, [string]>;
  };
  const alias = Object.fromEntries(Object.entries(paths).map(([name, [path]]) => [name, resolve(path)]));
  let read: string[] = [];
  const { code } = await bundleWorkflowCode({
    workflowsPath: resolve(entry),
    logger: new DefaultLogger('WARN'),
    webpackConfigHook: (config) => ({
      ...config,
      // The worker parses the source map at every start, and needs only its positions.
      devtool: 'inline-nosources-source-map',
      resolve: { ...config.resolve, alias: { ...config.resolve?.alias, ...alias } },
      plugins: [
        ...(config.plugins ?? []),
        (compiler) => compiler.hooks.done.tap('inputs', (stats) => (read = [...stats.compilation.fileDependencies])),
      ],
    }),
  });
  writeFileSync(join(DIST, 'workflows.js'), code);
  return projectFiles(read).filter((path) => path.endsWith('.ts'));
}

export async function bundlePage(folder: string, configFile: string): Promise<string[]> {
  const vite = await import('vite');
  let read: string[] = [];
  await vite.build({
    configFile,
    root: dirname(configFile),
    logLevel: 'error',
    build: { outDir: join(DIST, folder), emptyOutDir: true, reportCompressedSize: false },
    plugins: [
      {
        name: 'inputs',
        buildEnd() {
          read = [...this.getModuleIds()].map((id) => id.replace(/\?.*/, ''));
        },
      },
    ],
  });
  return projectFiles([...read, ...globSync(join(dirname(configFile), 'public/**'))]);
}
