import { crc32, deflateRawSync } from 'node:zlib';

/** An entry with any header that a test wants, true or not. */
export interface ZipEntry {
  name: string | Buffer;
  content?: string | Buffer;
  mode?: number;
  flags?: number;
  method?: number;
  crc?: number;
  declaredBytes?: number;
}

export function zipOf(entries: ZipEntry[] | Record<string, string>): Buffer {
  const list = Array.isArray(entries) ? entries : Object.entries(entries).map(([name, content]) => ({ name, content }));
  const locals: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const entry of list as ZipEntry[]) {
    const name = Buffer.from(entry.name);
    const content = Buffer.from(entry.content ?? '');
    const data = deflateRawSync(content);
    const shared = Buffer.concat([
      u16(20, entry.flags ?? 0, entry.method ?? 8, 0, 0x21),
      u32(entry.crc ?? crc32(content), data.length, entry.declaredBytes ?? content.length),
      u16(name.length, 0),
    ]);
    const local = Buffer.concat([u32(0x04034b50), shared, name, data]);
    const attributes = (entry.mode ?? 0o100644) * 0x10000;
    directory.push(Buffer.concat([u32(0x02014b50), u16(0x031e), shared, u16(0, 0, 0), u32(attributes, offset), name]));
    locals.push(local);
    offset += local.length;
  }
  const central = Buffer.concat(directory);
  const end = [u32(0x06054b50), u16(0, 0, list.length, list.length), u32(central.length, offset), u16(0)];
  return Buffer.concat([...locals, central, ...end]);
}

function u16(...values: number[]): Buffer {
  return Buffer.from(Uint16Array.from(values).buffer);
}

function u32(...values: number[]): Buffer {
  return Buffer.from(Uint32Array.from(values).buffer);
}
