import { type CaseFile, CaseFileFormat, type ImportQuery, LIMITS, say } from '@pxchat/contracts';
import { decodeText } from '../formats/decode';
import type { Source } from '../formats/source';
import { tooMany } from '../limits';
import { invalid, quote } from '../problems';
import { Columns } from './columns';
import { readJson, readJsonLines, readYaml } from './document-source';
import { readDelimited, readWorkbook } from './sheet-source';
import { toCaseFile } from './to-cases';

const ENDINGS = new Map<string, CaseFileFormat>([
  ...CaseFileFormat.options.map((format) => [format, format] as const),
  ['xlsm', 'xlsx'],
  ['txt', 'tsv'],
  ['ndjson', 'jsonl'],
  ['yml', 'yaml'],
]);

function formatOf(fileName: string): CaseFileFormat {
  const format = ENDINGS.get(fileName.slice(fileName.lastIndexOf('.') + 1).toLowerCase());
  if (format) return format;
  const endings = CaseFileFormat.options.map((ending) => `.${ending}`).join(', ');
  throw invalid(
    `The format of ${quote(fileName)} cannot be imported. Save it as one of: ${endings}.`,
    `${quote(fileName)} の形式はインポートできません。${endings} のいずれかで保存してください。`,
  );
}

async function readSource(
  bytes: Uint8Array,
  { fileName, sheet, encoding }: ImportQuery,
  columns: Columns,
): Promise<Source> {
  const format = formatOf(fileName);
  if (format === 'xlsx') return readWorkbook(bytes, sheet, columns);
  const text = decodeText(bytes, encoding);
  if (format === 'json') return readJson(text, sheet, columns);
  if (format === 'jsonl') return readJsonLines(text);
  if (format === 'yaml') return readYaml(text, sheet, columns);
  return readDelimited(text, format === 'tsv' ? '\t' : ',', columns);
}

/** The cases that a file states. A file with any bad row is refused, with every such row among the problems. */
export async function readCaseFile(bytes: Uint8Array, options: ImportQuery): Promise<CaseFile> {
  if (bytes.length > LIMITS.importBytes) throw tooMany(LIMITS.importBytes, say('bytes', 'バイト数'));
  const columns = new Columns(options);
  const source = await readSource(bytes, options, columns);
  const isWorded = options.template !== undefined || columns.mapsPrompt();
  const template = isWorded ? undefined : source.template;
  return toCaseFile(source, template ? new Columns({ ...options, template }) : columns);
}
