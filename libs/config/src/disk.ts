import { statfs } from 'node:fs/promises';

const LEAST_FREE_BYTES = 1024 * 1024;

export async function isDiskFull(path: string): Promise<boolean> {
  const { bavail, bsize } = await statfs(path);
  return bavail * bsize < LEAST_FREE_BYTES;
}
