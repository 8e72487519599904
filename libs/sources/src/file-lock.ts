import { setTimeout as sleep } from 'node:timers/promises';

const RETRY_MS = 50;

/**
 * Takes an exclusive lock and returns its release, or null if another still holds it after `waitMs`.
 * Node has no `flock`, so this borrows SQLite's: the system drops it when its process dies, even by kill -9.
 */
export async function acquireLock(path: string, waitMs: number): Promise<(() => void) | null> {
  const { default: Database } = await import('better-sqlite3');
  const file = new Database(path, { timeout: 0 });
  const deadline = Date.now() + waitMs;
  for (;;) {
    try {
      file.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
      return () => void file.close();
    } catch (error) {
      const isHeld = (error as { code?: string }).code === 'SQLITE_BUSY';
      if (isHeld && Date.now() < deadline) {
        await sleep(RETRY_MS);
        continue;
      }
      file.close();
      if (isHeld) return null;
      throw error;
    }
  }
}
