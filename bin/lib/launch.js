// The launcher runs on Node 20 with nothing installed, so these files import Node's own modules only.
import { spawn } from 'node:child_process';
import module from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import { ROOT } from './checkout.js';
import { exitOf } from './processes.js';
import { cacheDir, newerNode } from './tools.js';

/** The exit code of a command that could not reach a verdict; 1 would read as a failed gate. */
const BLOCKED = 3;

const NO_TELEMETRY = {
  DO_NOT_TRACK: '1',
  SCARF_ANALYTICS: 'false',
  NX_NO_CLOUD: 'true',
  NX_DAEMON: 'false',
  REDOCLY_TELEMETRY: 'off',
  npm_config_update_notifier: 'false',
};

function isNewEnough() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  return major > 22 || (major === 22 && minor >= 19);
}

/**
 * Runs this same command under another Node, and stands in for it: signals and the exit code pass through.
 * @param {string} node
 */
async function relaunch(node) {
  const child = spawn(node, process.argv.slice(1), { stdio: ['inherit', 'inherit', 'inherit', 'ipc'] });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
    process.on(signal, () => child.kill(signal));
  }
  process.exit(await exitOf(child));
}

function prepareProcess() {
  // A closed channel means that the stand-in was killed, which the user meant for this process.
  process.once('disconnect', () => process.kill(process.pid, 'SIGTERM'));
  process.channel?.unref();

  const compileCache = join(cacheDir(), 'compile-cache');
  module.enableCompileCache(compileCache);
  Object.assign(process.env, NO_TELEMETRY, {
    PXCHAT_ROOT: ROOT,
    NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE || compileCache,
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
  });
}

/**
 * Runs `main` under a Node that is new enough for the product.
 * @param {() => Promise<void>} main
 */
export async function launch(main) {
  try {
    if (!isNewEnough()) return await relaunch(await newerNode());
    prepareProcess();
    await main();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exit(BLOCKED);
  }
}
