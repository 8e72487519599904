#!/usr/bin/env node
// The checkout's npm scripts. Each obtains what it needs, so any of them can be the first command in a fresh clone.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { install, prepareCheckout, ROOT } from './lib/checkout.js';
import { launch } from './lib/launch.js';
import { startPostgres } from './lib/postgres.js';
import { exitOf, runStep } from './lib/processes.js';
import { cacheDir, findProgram, temporalCli } from './lib/tools.js';

/**
 * Runs a script under this Node in the checkout, and resolves with its exit code.
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 */
async function node(args, env) {
  const child = spawn(process.execPath, args, { cwd: ROOT, stdio: 'inherit', env: { ...process.env, ...env } });
  /** @param {NodeJS.Signals} signal */
  const forward = (signal) => child.kill(signal);
  process.on('SIGINT', forward).on('SIGTERM', forward);
  const code = await exitOf(child);
  process.off('SIGINT', forward).off('SIGTERM', forward);
  return code;
}

/**
 * Runs every script, so that one report shows all faults, and resolves with the worst exit code.
 * @param {string[][]} scripts
 */
async function all(scripts) {
  let worst = 0;
  for (const script of scripts) worst = Math.max(worst, await node(script));
  return worst;
}

async function chromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
  const found = process.env.CHROMIUM_PATH || findProgram(names);
  if (found) return found;
  const path = (await import('playwright-core')).chromium.executablePath();
  if (!existsSync(path)) {
    await runStep(process.execPath, ['node_modules/playwright-core/cli.js', 'install', 'chromium'], {
      cwd: ROOT,
    }).catch(() => {
      throw new Error('The tests need Chromium, and it could not be downloaded. Install it or set CHROMIUM_PATH.');
    });
  }
  return path;
}

/** @type {Record<string, (args: string[]) => Promise<number>>} */
const TASKS = {
  async start(args) {
    process.argv.splice(2, Infinity, 'serve', '--demo', ...args);
    await import('./pxeval.js');
    return Number(process.exitCode ?? 0);
  },

  async build(args) {
    await install();
    return node(['scripts/build.ts', ...args]);
  },

  /** npm calls this for `npm pack` and for an install from git, which need a build; `npm ci` does not. */
  async prepare() {
    if (process.env.npm_command !== 'ci') await prepareCheckout('all');
    return 0;
  },

  async test(args) {
    await prepareCheckout(process.env.PXCHAT_BUILD === 'node' ? 'node' : 'all');
    const tools = {
      TEMPORAL_CLI_PATH: await temporalCli(),
      CHROMIUM_PATH: await chromium(),
      PXCHAT_CACHE_DIR: cacheDir(),
    };
    const postgres = process.env.TEST_POSTGRES_URL ? undefined : await startPostgres();
    const jest = [
      '--experimental-vm-modules',
      '--disable-warning=ExperimentalWarning',
      'node_modules/jest/bin/jest.js',
    ];
    const code = await node([...jest, ...args], { ...tools, ...(postgres && { TEST_POSTGRES_URL: postgres.url }) });
    await postgres?.stop();
    return code;
  },

  async lint(args) {
    await install();
    // Without a stored project graph, Nx's boundary rule skips itself and every import passes.
    const graph = [
      '-e',
      "require('nx/src/project-graph/project-graph').createProjectGraphAsync().then(() => process.exit())",
    ];
    await runStep(process.execPath, ['--input-type=commonjs', ...graph], { cwd: ROOT });
    const paths = args.length > 0 ? args : ['.'];
    return all([
      ['node_modules/eslint/bin/eslint.js', '--max-warnings=0', ...paths],
      ['node_modules/prettier/bin/prettier.cjs', '--check', '--log-level=warn', ...paths],
      ...(args.length > 0 ? [] : [['node_modules/knip/bin/knip.js', '--no-progress']]),
    ]);
  },

  async typecheck() {
    await install();
    return all(
      ['tsconfig.json', 'apps/ui/tsconfig.json', 'apps/chat/web/tsconfig.json'].map((file) => [
        'node_modules/typescript/bin/tsc',
        '-p',
        file,
      ]),
    );
  },

  async generate(args) {
    await prepareCheckout('api');
    return node(['scripts/generate.ts', ...args]);
  },

  async bench(args) {
    await prepareCheckout('bench');
    const tools = {
      TEMPORAL_CLI_PATH: await temporalCli(),
      CHROMIUM_PATH: args.includes('lists') ? await chromium() : '',
    };
    const env = { ...tools, PXCHAT_CACHE_DIR: cacheDir(), PXCHAT_BUILD: 'node' };
    return node([join('dist', 'bench', 'main.js'), ...args], env);
  },
};

await launch(async () => {
  const [name = '', ...args] = process.argv.slice(2);
  const task = TASKS[name];
  if (!task) throw new Error(`Name one of these tasks: ${Object.keys(TASKS).join(', ')}.`);
  process.exitCode = await task(args);
});
