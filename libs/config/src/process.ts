import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A file of the installed package. The launcher says where that is. */
export function packagePath(...parts: string[]): string {
  return join(process.env.PXCHAT_ROOT ?? '.', ...parts);
}

export function packageVersion(): string {
  return (JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as { version: string }).version;
}

/** Resolves when the process is told to stop, or when the supervisor that started it is gone. */
export function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    for (const event of ['SIGINT', 'SIGTERM', 'disconnect']) process.on(event, () => resolve());
    if (process.send && !process.connected) resolve();
  });
}

/**
 * For the API's and the worker's Node. Left to itself, V8 lets garbage pile up to several times the live
 * heap on a machine with plenty of memory; these halve the peak and cost no measurable time.
 */
export const HEAP_FLAGS = ['--max-semi-space-size=16', '--heap-growing-percent=30'];
