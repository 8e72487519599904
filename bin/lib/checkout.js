import { createHash } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { withLock } from './lock.js';
import { runStep } from './processes.js';

export const ROOT = dirname(dirname(dirname(fileURLToPath(import.meta.url))));
export const DIST = join(ROOT, 'dist');

const NODE_PARTS = /** @type {const} */ (['cli', 'api', 'worker', 'chat', 'threads', 'workflows']);

/** What each target of the build consists of. A part is built, or skipped, as a whole. */
export const TARGETS = {
  node: NODE_PARTS,
  all: /** @type {const} */ ([...NODE_PARTS, 'ui', 'chat-ui']),
  bench: /** @type {const} */ ([...NODE_PARTS, 'ui', 'bench']),
  api: /** @type {const} */ (['api']),
  ui: /** @type {const} */ (['ui']),
  chat: /** @type {const} */ (['chat', 'chat-ui']),
};

/** @typedef {keyof typeof TARGETS} Target */
/** @typedef {(typeof TARGETS)[Target][number]} Part */
/** @typedef {{ startedAt: number, inputs: string[] }} Stamp */

const LOCKFILE = join(ROOT, 'package-lock.json');
const MODULES = join(ROOT, 'node_modules');

/** @param {Part} part */
const stampPath = (part) => join(DIST, '.stamps', `${part}.json`);

/**
 * @param {Part} part
 * @param {Stamp} stamp When the build began, and the project's files that it read.
 */
export function markBuilt(part, stamp) {
  mkdirSync(dirname(stampPath(part)), { recursive: true });
  writeFileSync(stampPath(part), JSON.stringify(stamp));
}

/**
 * Whether a part was built after the last change to any file it was made from. It costs one `stat` a file.
 * @param {Part} part
 * @param {string[]} [entries] Files that must be among its inputs.
 */
export function isBuilt(part, entries = []) {
  try {
    const { startedAt, inputs } = /** @type {Stamp} */ (JSON.parse(readFileSync(stampPath(part), 'utf8')));
    return (
      entries.every((entry) => inputs.includes(entry)) &&
      inputs.every((input) => statSync(join(ROOT, input)).ctimeMs < startedAt)
    );
  } catch {
    return false;
  }
}

/**
 * Runs `work` while no other process installs or builds in this checkout.
 * @param {() => Promise<void>} work
 */
export function withCheckoutLock(work) {
  mkdirSync(DIST, { recursive: true });
  return withLock(join(DIST, '.lock'), work);
}

const INSTALLED_HASH = join(MODULES, '.pxchat-lockfile');
const lockfileHash = () => createHash('sha256').update(readFileSync(LOCKFILE)).digest('hex');

function isInstalled() {
  // Linked modules belong to another checkout, and `npm ci` would empty them.
  if (lstatSync(MODULES, { throwIfNoEntry: false })?.isSymbolicLink()) return true;
  const lastInstall = statSync(join(MODULES, '.package-lock.json'), { throwIfNoEntry: false });
  if (!lastInstall) return false;
  if (lastInstall.mtimeMs >= statSync(LOCKFILE).mtimeMs) return true;
  return existsSync(INSTALLED_HASH) && readFileSync(INSTALLED_HASH, 'utf8') === lockfileHash();
}

/** Installs the dependencies if the lockfile has changed since they were installed. */
export async function install() {
  if (isInstalled()) return;
  await withCheckoutLock(async () => {
    if (isInstalled()) return;
    console.error('Installing dependencies…');
    await runStep('npm', ['ci', '--include=dev', '--loglevel=error'], {
      cwd: ROOT,
      shell: process.platform === 'win32',
    });
    writeFileSync(INSTALLED_HASH, lockfileHash());
  });
}

/**
 * Brings a checkout's dependencies and build up to date. An installed package has no lockfile and comes built.
 * @param {Target} target
 */
export async function prepareCheckout(target) {
  if (!existsSync(LOCKFILE)) return;
  await install();
  if (TARGETS[target].every((part) => isBuilt(part))) return;
  await runStep(process.execPath, ['scripts/build.ts', target], { cwd: ROOT });
}
