import { Readable } from 'node:stream';

const CONTENT_TYPES = {
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  csv: 'text/csv; charset=utf-8',
  tsv: 'text/tab-separated-values; charset=utf-8',
  json: 'application/json; charset=utf-8',
  jsonl: 'application/x-ndjson; charset=utf-8',
  yaml: 'application/yaml; charset=utf-8',
  xml: 'application/xml; charset=utf-8',
  md: 'text/markdown; charset=utf-8',
  html: 'text/html; charset=utf-8',
};

export interface FileOutput {
  contentType: string;
  /** Without the dot. */
  extension: string;
  /** Bytes, made only as fast as they are read. */
  body: Readable;
}

export function fileOutput(
  extension: keyof typeof CONTENT_TYPES,
  chunks: AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>,
): FileOutput {
  return { contentType: CONTENT_TYPES[extension], extension, body: Readable.from(chunks, { objectMode: false }) };
}

export async function* mapAsync<T, U>(items: AsyncIterable<T>, convert: (item: T) => U): AsyncGenerator<U> {
  for await (const item of items) yield convert(item);
}

export function jsonLines(
  records: AsyncIterable<unknown>,
  replacer?: (key: string, value: unknown) => unknown,
): FileOutput {
  return fileOutput(
    'jsonl',
    mapAsync(records, (record) => `${JSON.stringify(record, replacer)}\n`),
  );
}
