import type { ChildProcess, SpawnOptions } from 'node:child_process';

/** What `bin/pxeval.js` hands over. It needs these itself before anything is built, so they live in `bin/lib`. */
export interface Launcher {
  /** The folder of the installed package. */
  root: string;
  /** The path of the Temporal CLI, which is obtained if it is missing. */
  temporalCli(): Promise<string>;
  /** Takes an OS lock and returns its release, or null if another process has it. */
  tryLock(path: string): (() => void) | null;
  /** Starts a program that cannot outlive this process. */
  spawnTied(
    command: string,
    args: string[],
    options: Omit<SpawnOptions, 'stdio'> & { output: number | 'ignore'; ipc?: boolean },
  ): ChildProcess;
}
