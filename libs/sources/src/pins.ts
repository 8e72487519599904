import { randomUUID } from 'node:crypto';
import { mkdir, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { listFolder, unlessMissing } from './revision-folder';

/** A pin is a file that its holder keeps touching, so one whose process was killed lapses by itself. */
const PIN_LIFE_MS = 60_000;

/** Pins a revision, and returns the release. */
export async function addPin(dir: string, revision: string): Promise<() => Promise<void>> {
  const path = join(dir, `${revision}.${randomUUID()}`);
  await mkdir(dir, { recursive: true });
  await writeFile(path, '');
  const renewal = setInterval(() => {
    const now = new Date();
    // A renewal that fails is made up for by the next.
    utimes(path, now, now).catch(() => undefined);
  }, PIN_LIFE_MS / 6).unref();
  return () => {
    clearInterval(renewal);
    return rm(path, { force: true });
  };
}

export async function livePins(dir: string): Promise<string[]> {
  const revisions: string[] = [];
  for (const name of await listFolder(dir)) {
    const pin = await unlessMissing(stat(join(dir, name)));
    if (pin && Date.now() - pin.mtimeMs < PIN_LIFE_MS) revisions.push(name.slice(0, name.indexOf('.')));
    else await rm(join(dir, name), { force: true });
  }
  return revisions;
}
