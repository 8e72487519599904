import { createWriteStream } from 'node:fs';
import { readFile, rename, rm, stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { LIMITS } from '@pxchat/contracts';
import { badInput, isConnectionLost } from './errors';
import { plain } from './text';

/** A file that the user named, or standard input for `-`. */
export async function readBytes(path: string, mostBytes: number = LIMITS.requestBytes): Promise<Buffer> {
  if (path === '-') return buffer(process.stdin);
  const refuse = ({ code, message }: NodeJS.ErrnoException): never => {
    if (code === 'ENOENT') throw badInput(`There is no file "${path}".`, `ファイル「${path}」がありません。`);
    throw badInput(`"${path}" cannot be read: ${message}`, `「${path}」を読み込めません: ${message}`);
  };
  if ((await stat(path).catch(refuse)).size > mostBytes) {
    const limit = `${Math.round(mostBytes / 2 ** 20)} MB`;
    throw badInput(`"${path}" is larger than the limit of ${limit}.`, `「${path}」は上限の ${limit} を超えています。`);
  }
  return readFile(path).catch(refuse);
}

export async function readText(path: string): Promise<string> {
  const bytes = await readBytes(path);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw badInput(`"${path}" is not UTF-8 text.`, `「${path}」は UTF-8 のテキストではありません。`);
  }
}

/** A mapping in JSON or YAML. Its fields are not checked here, since the server does that. */
export async function readDocument<Body extends object>(path: string): Promise<Body> {
  const text = await readText(path);
  let value: unknown;
  try {
    value = path.endsWith('.json') ? JSON.parse(text) : (await import('yaml')).default.parse(text);
  } catch (error) {
    const cause = (error as Error).message;
    throw badInput(
      `"${path}" is not valid JSON or YAML: ${cause}`,
      `「${path}」の JSON または YAML が不正です: ${cause}`,
    );
  }
  if (value && typeof value === 'object' && !Array.isArray(value)) return value as Body;
  throw badInput(`"${path}" must hold names with values.`, `「${path}」には項目名と値の組を書いてください。`);
}

/** Writes a file that appears whole or not at all. A device or pipe, which cannot be replaced, is written directly. */
export async function saveStream(body: AsyncIterable<Uint8Array | string>, path: string): Promise<void> {
  const existing = await stat(path).catch(() => null);
  const draft = existing && !existing.isFile() ? path : `${path}.${process.pid}.part`;
  const interrupted = new AbortController();
  const interrupt = (): void => interrupted.abort();
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    await pipeline(body, createWriteStream(draft), { signal: interrupted.signal });
    if (draft !== path) await rename(draft, path);
  } catch (error) {
    if (draft !== path) await rm(draft, { force: true }).catch(() => undefined);
    if (isConnectionLost(error) || interrupted.signal.aborted) throw error;
    const cause = (error as Error).message.replace(draft, path);
    throw badInput(`"${path}" cannot be written: ${cause}`, `「${path}」に書き込めません: ${cause}`);
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  }
}

/** Copies text to standard output: as it is for a pipe, and without control characters for a terminal. */
export async function printStream(body: AsyncIterable<Uint8Array>): Promise<void> {
  const decoder = new TextDecoder();
  const chunks = Readable.from(body);
  const shown = process.stdout.isTTY ? chunks.map((chunk) => plain(decoder.decode(chunk, { stream: true }))) : chunks;
  await pipeline(shown, process.stdout, { end: false });
}
