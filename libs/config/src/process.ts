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
