import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { runStep } from './processes.js';

const WINDOWS = process.platform === 'win32';

/** Where obtained programs are kept. Root's is outside its home, so that Postgres can run from it as `nobody`. */
export function cacheDir() {
  const { PXCHAT_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  if (PXCHAT_CACHE_DIR) return resolve(PXCHAT_CACHE_DIR);
  return join(XDG_CACHE_HOME || (process.getuid?.() === 0 ? '/var/cache' : join(homedir(), '.cache')), 'pxchat-evals');
}

/**
 * @param {string[]} names In order of preference.
 * @param {string[]} [folders]
 */
export function findProgram(names, folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean)) {
  return names
    .flatMap((name) => folders.map((folder) => resolve(folder, WINDOWS ? `${name}.exe` : name)))
    .find((path) => existsSync(path));
}

/**
 * Returns the path of a program in a cache entry, which `fill` makes the first time. A conda environment cannot be
 * moved, so each process fills a folder of its own and the first to finish publishes its folder as a link.
 * @param {string} entry
 * @param {string} program
 * @param {(folder: string) => Promise<void>} fill
 */
async function cached(entry, program, fill) {
  const link = join(cacheDir(), entry);
  const find = () => findProgram([program], [join(link, 'bin'), link, join(link, 'Library', 'bin')]);
  if (!existsSync(link)) {
    const folder = `${link}.${crypto.randomUUID().slice(0, 8)}`;
    mkdirSync(cacheDir(), { recursive: true });
    try {
      await fill(folder);
      symlinkSync(folder, link, 'junction');
    } catch (error) {
      rmSync(folder, { recursive: true, force: true });
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') throw error;
    }
  }
  const path = find();
  if (!path) throw new Error(`${link} has no ${program}. Delete it and run the command again.`);
  return path;
}

function findConda() {
  return findProgram(['micromamba', 'mamba', 'conda']);
}

/**
 * @param {string} folder
 * @param {string[]} packages
 * @param {string} advice What to do where there is no conda.
 */
async function fromCondaForge(folder, packages, advice) {
  const conda = findConda();
  if (!conda) throw new Error(`${advice}, or install micromamba, mamba or conda so that it can be obtained for you.`);
  console.error(`Installing ${packages.join(' and ')} from conda-forge into ${cacheDir()} (once)…`);
  await runStep(conda, ['create', '-q', '-y', '-p', folder, '--override-channels', '-c', 'conda-forge', ...packages]);
}

export function newerNode() {
  const advice = `PXChat Evals needs Node 22.19 or later, and this is ${process.version}. Install it from https://nodejs.org`;
  return cached('node-24', 'node', (folder) => fromCondaForge(folder, ['nodejs=24'], advice));
}

/**
 * Takes the CLI from the site that Temporal's SDKs take it from.
 * @param {string} folder
 */
async function downloadTemporal(folder) {
  const platform = WINDOWS ? 'windows' : process.platform;
  const arch = process.arch === 'x64' ? 'amd64' : process.arch;
  console.error(`Downloading the Temporal CLI into ${cacheDir()} (once)…`);
  const response = await fetch(`https://temporal.download/cli/archive/latest?platform=${platform}&arch=${arch}`);
  if (!response.ok) throw new Error(`temporal.download answered ${response.status}`);
  const archive = join(folder, 'archive');
  mkdirSync(folder);
  writeFileSync(archive, await response.bytes());
  await runStep('tar', ['-xf', archive, '-C', folder]);
  rmSync(archive);
}

export async function temporalCli() {
  const { TEMPORAL_CLI_PATH } = process.env;
  if (TEMPORAL_CLI_PATH) {
    if (!existsSync(TEMPORAL_CLI_PATH)) throw new Error(`TEMPORAL_CLI_PATH names no file: ${TEMPORAL_CLI_PATH}`);
    return resolve(TEMPORAL_CLI_PATH);
  }
  const advice = 'Install the Temporal CLI (https://docs.temporal.io/cli) or set TEMPORAL_CLI_PATH';
  /** @param {string} folder */
  const obtain = (folder) =>
    findConda()
      ? fromCondaForge(folder, ['temporalio-cli'], advice)
      : downloadTemporal(folder).catch((error) => {
          throw new Error(`The Temporal CLI could not be downloaded (${error.message}). ${advice}.`);
        });
  return findProgram(['temporal']) ?? cached('temporal', 'temporal', obtain);
}

/** A Postgres with pgvector, for tests. */
export function postgresServer() {
  const advice = 'The tests need a Postgres with pgvector. Set TEST_POSTGRES_URL to an admin URL of one';
  return cached('postgres', 'postgres', (folder) => fromCondaForge(folder, ['postgresql', 'pgvector'], advice));
}
