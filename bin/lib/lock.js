import { setTimeout as sleep } from 'node:timers/promises';

const SQLITE_BUSY = 5;

/** Connections are kept here because a collected one would close, and drop its lock. */
const held = new Set();

/**
 * Takes an exclusive lock on a file, or returns null if another process has it. SQLite's lock is the operating
 * system's on every platform, so it ends with its holder however that ends.
 * @param {string} path
 * @returns {(() => void) | null} Releases the lock.
 */
export function tryLock(path) {
  const { DatabaseSync } = process.getBuiltinModule('node:sqlite');
  const database = new DatabaseSync(path);
  try {
    // Unlike EXCLUSIVE, IMMEDIATE cannot be refused to both of two contenders.
    database.exec('PRAGMA busy_timeout = 20; PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
  } catch (error) {
    database.close();
    if (/** @type {{ errcode?: number }} */ (error).errcode === SQLITE_BUSY) return null;
    throw error;
  }
  held.add(database);
  return () => {
    if (held.delete(database)) database.close();
  };
}

/**
 * Waits for a file's lock and holds it while `work` runs.
 * @param {string} path
 * @param {() => Promise<void>} work
 */
export async function withLock(path, work) {
  let release;
  while (!(release = tryLock(path))) await sleep(200);
  try {
    await work();
  } finally {
    release();
  }
}
