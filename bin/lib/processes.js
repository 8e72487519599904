import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { basename } from 'node:path';

/** @import { ChildProcess, SpawnOptions } from 'node:child_process' */

/**
 * Resolves with a child's exit code, counted as a shell does.
 * @param {ChildProcess} child
 * @returns {Promise<number>}
 */
export async function exitOf(child) {
  const [code, signal] = /** @type {[number | null, NodeJS.Signals]} */ (await once(child, 'exit'));
  return code ?? 128 + constants.signals[signal];
}

/**
 * Runs a step of preparation. Its output goes to standard error, since standard output may be a command's JSON.
 * @param {string} command
 * @param {string[]} args
 * @param {SpawnOptions} [options]
 */
export async function runStep(command, args, options) {
  const code = await exitOf(spawn(command, args, { stdio: ['ignore', 2, 2], ...options }));
  if (code !== 0) throw new Error(`"${basename(command)} ${args.join(' ')}" failed with exit code ${code}.`);
}

/** A subshell waits on a pipe that only the parent holds open, while the shell itself becomes the program. */
const TIE = '(read -r _ <&3 || kill -KILL $$) >/dev/null 2>&1 4>&- & exec "$@" 3<&-';

/**
 * Starts a program that cannot outlive this process, even when this one is killed with -9.
 * It has its own process group, so Ctrl-C reaches only the parent, which chooses the order of stopping.
 * @param {string} command
 * @param {string[]} args
 * @param {Omit<SpawnOptions, 'stdio'> & { output: number | 'ignore', ipc?: boolean }} options
 * @returns {ChildProcess}
 */
export function spawnTied(command, args, { output, ipc, ...options }) {
  /** @type {SpawnOptions['stdio']} */
  const stdio = ['ignore', output, output, 'pipe', ipc ? 'ipc' : 'ignore'];
  // On Windows, Node puts its children in a job that ends with it.
  if (process.platform === 'win32') return spawn(command, args, { ...options, stdio, windowsHide: true });

  const child = spawn('/bin/sh', ['-c', TIE, 'sh', command, ...args], { ...options, stdio, detached: true });
  const tie = /** @type {import('node:net').Socket} */ (child.stdio[3]);
  tie.on('error', () => tie.destroy());
  child.once('exit', () => tie.end('\n'));
  return child;
}
