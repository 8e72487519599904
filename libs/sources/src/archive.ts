import { isUtf8 } from 'node:buffer';
import { crc32 } from 'node:zlib';
import { type Message, type Problem, Refusal, SOURCE_LIMITS, say } from '@pxchat/contracts';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { about, isLitter, normalizePath, pathFault } from './paths';

const MB = 1024 * 1024;
const FILE_TYPE_MASK = 0o170000;
const SYMLINK = 0o120000;
/** Unstated, folder and regular file. */
const PLAIN_TYPES = [0, 0o040000, 0o100000];

export interface ArchiveFile {
  /** As the archive spells it. */
  name: string;
  /** Where it goes in the revision. */
  path: string;
  entry: Entry;
}

/** What is wrong with one entry. The others can still be checked, so that one reply names them all. */
export class BadEntry extends Error {
  readonly problem: Problem;

  constructor(name: string, fault: Message) {
    super(fault.en);
    this.problem = { path: name, message: about(name, fault) };
  }
}

/** A ZIP archive that believes none of its own headers. */
export class Archive {
  private unpackedBytes = 0;

  private constructor(
    private readonly zip: ZipFile,
    private readonly size: number,
  ) {}

  static async open(bytes: Buffer): Promise<Archive> {
    const { archiveBytes, entries } = SOURCE_LIMITS;
    if (bytes.length > archiveBytes) {
      const limit = archiveBytes / MB;
      throw tooLarge(say(`The archive is over ${limit} MB.`, `アーカイブが ${limit} MB を超えています。`));
    }
    const options = { decodeStrings: false, validateEntrySizes: false };
    const zip = await yauzl.fromBufferPromise(bytes, options).catch(refuseAsDamaged);
    if (zip.entryCount > entries) {
      throw tooLarge(
        say(`The archive has over ${entries} entries.`, `アーカイブの項目が ${entries} 件を超えています。`),
      );
    }
    return new Archive(zip, bytes.length);
  }

  /** The files as they would lie in `folder`, without reading any. */
  async list(
    folder: string,
    encoding?: string,
  ): Promise<{ files: ArchiveFile[]; problems: Problem[]; skipped: number }> {
    const decode = nameDecoder(encoding);
    const files: ArchiveFile[] = [];
    const problems: Problem[] = [];
    let skipped = 0;
    for (const entry of await Array.fromAsync(this.zip.eachEntry()).catch(refuseAsDamaged)) {
      const name = decode(entry.fileNameRaw);
      const path = normalizePath(`${folder}/${name}`);
      const isFolder = /[/\\]$/.test(name);
      const fault = pathFault(name) ?? pathFault(path) ?? entryFault(entry);
      if (fault) problems.push(new BadEntry(name, fault).problem);
      else if (isFolder) continue;
      else if (path === folder) problems.push(new BadEntry(name, say('has no name', 'には名前がありません')).problem);
      else if (isLitter(normalizePath(name))) skipped++;
      else files.push({ name, path, entry });
    }
    return { files, problems, skipped };
  }

  /** Throws a `BadEntry` for what is not intact UTF-8 text, and a `Refusal` as soon as a limit of size is passed. */
  async readText({ name, entry }: ArchiveFile): Promise<Buffer> {
    const chunks: Buffer[] = [];
    let bytes = 0;
    const damaged = (): BadEntry => new BadEntry(name, say('is damaged', 'は破損しています'));
    try {
      for await (const chunk of (await this.zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
        bytes += chunk.length;
        this.unpackedBytes += chunk.length;
        const fault = this.sizeFault(bytes, entry.compressedSize);
        if (fault) throw tooLarge(about(name, fault), name);
        chunks.push(chunk);
      }
    } catch (error) {
      throw error instanceof Refusal ? error : damaged();
    }
    const content = Buffer.concat(chunks);
    if (bytes !== entry.uncompressedSize || crc32(content) !== entry.crc32) throw damaged();
    if (content.includes(0) || !isUtf8(content)) {
      throw new BadEntry(
        name,
        say(
          'is binary or not UTF-8 text: leave it out, or save it as UTF-8',
          'はバイナリ、または UTF-8 以外のテキストです。除外するか、UTF-8 で保存し直してください',
        ),
      );
    }
    return content;
  }

  private sizeFault(bytes: number, compressedBytes: number): Message | null {
    const { fileBytes, unpackedBytes, compressionRatio } = SOURCE_LIMITS;
    // A small file of one repeated line is harmless. The second test catches many of them, and entries that overlap.
    const isBomb =
      bytes > Math.max(MB, compressedBytes * compressionRatio) ||
      this.unpackedBytes > Math.max(16 * MB, this.size * compressionRatio);
    if (isBomb) {
      return say(
        `is abnormally compressed (over ${compressionRatio} to 1)`,
        `の圧縮率が異常です（${compressionRatio} 倍超）`,
      );
    }
    if (bytes > fileBytes) return say(`is over ${fileBytes / MB} MB`, `が ${fileBytes / MB} MB を超えています`);
    if (this.unpackedBytes > unpackedBytes) {
      const limit = unpackedBytes / MB;
      return say(`takes the unpacked archive over ${limit} MB`, `で、展開後の合計が ${limit} MB を超えます`);
    }
    return null;
  }
}

function entryFault(entry: Entry): Message | null {
  const type = (entry.externalFileAttributes >>> 16) & FILE_TYPE_MASK;
  if (type === SYMLINK) return say('is a symbolic link', 'はシンボリックリンクです');
  if (!PLAIN_TYPES.includes(type)) return say('is not a regular file', 'は通常のファイルではありません');
  if (entry.isEncrypted()) return say('is protected by a password', 'はパスワードで保護されています');
  if (!entry.canDecodeFileData()) {
    return say('is not compressed with Deflate, the usual method', 'は標準の Deflate 以外の方式で圧縮されています');
  }
  return null;
}

function nameDecoder(encoding = 'utf-8'): (raw: Buffer) => string {
  let decoder: InstanceType<typeof TextDecoder>;
  try {
    decoder = new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new Refusal(
      'invalid',
      say(`"${encoding}" is not a known encoding.`, `文字コード「${encoding}」は使えません。`),
    );
  }
  return (raw) => {
    try {
      return isUtf8(raw) ? raw.toString() : decoder.decode(raw);
    } catch {
      const fault = say(
        `has a name that is not ${decoder.encoding}: give its encoding with --encoding, such as shift_jis or windows-1252`,
        `の名前が ${decoder.encoding} ではありません。文字コード（--encoding）に shift_jis や windows-1252 などを指定してください`,
      );
      const { problem } = new BadEntry(raw.toString(), fault);
      throw new Refusal('undecodable', problem.message, [problem]);
    }
  };
}

function tooLarge(message: Message, path?: string): Refusal {
  return new Refusal('too_large', message, path === undefined ? [] : [{ path, message }]);
}

function refuseAsDamaged(): never {
  throw new Refusal(
    'invalid',
    say('The file is not a ZIP archive, or it is damaged.', 'ZIP アーカイブではないか、ファイルが破損しています。'),
  );
}
