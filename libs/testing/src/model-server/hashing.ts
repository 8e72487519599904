import { hash } from 'node:crypto';
import { crc32 } from 'node:zlib';

const DIMENSIONS = 256;

/** A number in [0, 1) that looks random and is the same for the same label. */
export function chance(label: string): number {
  return hash('md5', label, 'buffer').readUInt32BE() / 2 ** 32;
}

/** A unit vector that counts character pairs, so that texts which share wording lie close. */
export function embedding(text: string): Float32Array {
  const plain = text.normalize('NFKC').toLowerCase();
  const counts = new Float32Array(DIMENSIONS);
  for (let at = 0; at < plain.length; at++) {
    const dimension = crc32(plain.slice(at, at + 2)) % DIMENSIONS;
    counts[dimension] = (counts[dimension] ?? 0) + 1;
  }
  const length = Math.hypot(...counts) || 1;
  return counts.map((count) => count / length);
}
