import { read } from '@pxchat/client';
import type { Cli } from './cli';
import { badInput } from './errors';
import { printStream, saveStream } from './files';

export function refuseBinaryOutput(format: string, out: string | undefined): void {
  if (format !== 'xlsx' || out !== undefined || !process.stdout.isTTY) return;
  throw badInput('A workbook is not text. Name a file with --out.', 'xlsx は --out でファイル名を指定してください。');
}

/** Streams a download into the file `out`, or to standard output. */
export async function exportTo(
  cli: Cli,
  out: string | undefined,
  request: Promise<{ data?: ReadableStream<Uint8Array> | null }>,
): Promise<void> {
  const body = (await read(request)) ?? new Blob([]).stream();
  if (out === undefined || out === '-') return printStream(body);
  await saveStream(body, out);
  cli.print({ file: out }, () => `Wrote ${out}.`);
}
