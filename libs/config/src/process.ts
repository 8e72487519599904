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

/** A supervisor passes on the `*_API_KEY` variables of later commands. null removes one. */
export function acceptKeys(): void {
  process.on('message', ({ keys }: { keys: Record<string, string | null> }) => {
    for (const [name, value] of Object.entries(keys)) {
      if (value === null) Reflect.deleteProperty(process.env, name);
      else process.env[name] = value;
    }
  });
}

/**
 * Left to itself, V8 starts with a young generation so small that loading the program keeps collecting it, and on a
 * machine with plenty of memory lets garbage pile up to several times the live heap. The worker makes the most garbage.
 */
export function heapFlags(program: string): string[] {
  const own = program === 'worker' ? ['--max-semi-space-size=64'] : ['--max-semi-space-size=16', '--expose-gc'];
  return ['--min-semi-space-size=16', '--heap-growing-percent=30', ...own];
}
