import { stringify } from 'csv-stringify/sync';
import { defuse } from './cell-text';

export type Cell = string | number | boolean | null;

/** Starts with a byte-order mark, without which Excel reads UTF-8 as the local code page. */
export async function* csvChunks(
  header: readonly string[],
  rows: AsyncIterable<Cell[]>,
  delimiter: string,
): AsyncGenerator<string> {
  yield `\uFEFF${header.join(delimiter)}\r\n`;
  const options = {
    delimiter,
    record_delimiter: '\r\n',
    // A spreadsheet may split at any of these, and would then see the start of a new cell inside the text.
    quoted_match: /[\r\n\t;,]/,
    cast: { string: defuse, boolean: (value: boolean) => (value ? 'TRUE' : 'FALSE') },
  };
  for await (const cells of rows) yield stringify([cells], options);
}
