import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { SOURCE_LIMITS, type SourceEntry, type SourceFile } from '@pxchat/contracts';
import { isWithin } from './paths';

/** What a folder holds directly, folders first, each with the totals below it. */
export function entriesOf(files: SourceFile[], folder: string): SourceEntry[] {
  const start = folder === '' ? 0 : folder.length + 1;
  const entries = new Map<string, SourceEntry>();
  for (const file of files.filter(({ path }) => isWithin(folder, path))) {
    const slash = file.path.indexOf('/', start);
    const path = slash < 0 ? file.path : file.path.slice(0, slash);
    const type = slash < 0 ? 'file' : 'folder';
    const entry = entries.get(path) ?? { name: path.slice(start), path, type, files: 0, bytes: 0 };
    entry.files++;
    entry.bytes += file.bytes;
    entries.set(path, entry);
  }
  return [...entries.values()].sort((a, b) => Number(a.type === 'file') - Number(b.type === 'file'));
}

export async function readStart(path: string): Promise<string> {
  const bytes = await buffer(createReadStream(path, { end: SOURCE_LIMITS.previewBytes - 1 }));
  // As a stream, the decoder holds back a character that the limit cut in two.
  return new TextDecoder().decode(bytes, { stream: true });
}
