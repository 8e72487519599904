import { existsSync, globSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { DIST, ROOT } from '../bin/lib/checkout.js';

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
  'pg-native',
];

/** Bundled CommonJS still calls `require` for Node's own modules. */
const REQUIRE =
  "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);";

const DAY_MS = 24 * 60 * 60 * 1000;

/** Nest finds a class's dependencies in decorator metadata, which esbuild cannot emit. */
const decoratorMetadata: Plugin = {
  name: 'decorator-metadata',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const source = readFileSync(path, 'utf8');
      if (!/^\s*@[A-Z]\w*\(/m.test(source)) return undefined;
      const { transform } = await import('@swc/core');
      const { code } = await transform(source, { filename: path, configFile: '.swcrc', sourceMaps: false });
      return { contents: code, loader: 'js' };
    });
  },
};

/** Leaves out each file of these libraries that nothing uses, so that importing `say` does not load zod. */
function onlyWhatIsUsed(libraries: string[]): Plugin {
  const folders = libraries.map((name) => join(ROOT, 'libs', name, 'src'));
  return {
    name: 'only-what-is-used',
    setup(bundler) {
      bundler.onResolve({ filter: /^(@pxchat\/|\.\/)/ }, ({ path, resolveDir }) => {
        const file = path.startsWith('.')
          ? join(resolveDir, `${path}.ts`)
          : join(ROOT, path.replace('@pxchat', 'libs'), 'src/index.ts');
        return folders.includes(dirname(file)) && existsSync(file) ? { path: file, sideEffects: false } : undefined;
      });
    },
  };
}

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
  external?: string[];
  /** Packages that must run first. Code splitting does not keep the order of side effects across chunks. */
  preload?: string[];
  /** Libraries whose files do nothing on import that this program needs. */
  pure?: string[];
}

export async function bundleForNode(
  folder: string,
  entryPoints: { in: string; out: string }[],
  { external = [], preload = [], pure = [] }: NodeBundleOptions = {},
): Promise<string[]> {
  const outdir = join(DIST, folder);
  const { metafile } = await build({
    entryPoints,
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
    external: [...UNBUNDLED, ...ABSENT, ...external, ...preload],
    banner: { js: [...preload.map((name) => `import '${name}';`), REQUIRE].join(' ') },
    define: { __dirname: 'import.meta.dirname', __filename: 'import.meta.filename' },
    plugins: [decoratorMetadata, ...(pure.length > 0 ? [onlyWhatIsUsed(pure)] : [])],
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
