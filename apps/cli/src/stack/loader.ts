import { closeSync, openSync, readSync } from 'node:fs';

const HEADER_BYTES = 4096;
const ELF_64 = '\x7fELF\x02\x01';
const PT_INTERP = 3;

/** The dynamic loader that a Linux program names in its header. Given the program as its argument, it runs it. */
export function loaderOf(program: string): string | undefined {
  const header = Buffer.alloc(HEADER_BYTES);
  const file = openSync(program, 'r');
  readSync(file, header);
  closeSync(file);
  if (header.toString('latin1', 0, ELF_64.length) !== ELF_64) return undefined;

  const [first, size, count] = [header.readUInt32LE(32), header.readUInt16LE(54), header.readUInt16LE(56)];
  for (let at = first; at < Math.min(first + count * size, HEADER_BYTES - size); at += size) {
    if (header.readUInt32LE(at) === PT_INTERP) {
      return /^(\/.+?)\0/.exec(header.toString('utf8', header.readUInt32LE(at + 8)))?.[1];
    }
  }
  return undefined;
}
