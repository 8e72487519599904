import { type CaseFile, CaseFileFormat, type CaseFileOutline, type ImportQuery, LIMITS, say } from '@pxchat/contracts';
import { decodeText } from '../formats/decode';
import type { Source } from '../formats/source';
import { FILE_LIMITS, tooMany } from '../limits';
import { invalid, quote } from '../problems';
import { Columns } from './columns';
import { readJson, readJsonLines, readYaml } from './document-source';
import { readDelimited, readWorkbook } from './sheet-source';
import { toCaseFile } from './to-cases';
import { toText } from './values';

const OUTLINE_RECORDS = 1000;
const SAMPLE_CHARS = 100;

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
  if (bytes.length > LIMITS.importBytes) throw tooMany(LIMITS.importBytes, say('bytes', 'バイト数'));
  const format = formatOf(fileName);
  if (format === 'xlsx') return readWorkbook(bytes, sheet, columns);
  const text = decodeText(bytes, encoding);
  // No line of cases opens a list, so such a .jsonl file is one JSON document.
  if (format === 'json' || (format === 'jsonl' && /^\s*\[\s*\{/.test(text))) return readJson(text, sheet, columns);
  if (format === 'jsonl') return readJsonLines(text);
  if (format === 'yaml') return readYaml(text, sheet, columns);
  return readDelimited(text, format === 'tsv' ? '\t' : ',', columns);
}

/** The cases that a file states. A file with any bad row is refused, with every such row among the problems. */
export async function readCaseFile(bytes: Uint8Array, options: ImportQuery): Promise<CaseFile> {
  const columns = new Columns(options);
  const source = await readSource(bytes, options, columns);
  const isWorded = options.template !== undefined || columns.mapsPrompt();
  const template = isWorded ? undefined : source.template;
  return toCaseFile(source, template ? new Columns({ ...options, template }) : columns);
}

/** The sheets and columns of a file, from its first records. Only a file that cannot be read at all is refused. */
export async function outlineCaseFile(bytes: Uint8Array, options: ImportQuery): Promise<CaseFileOutline> {
  const columns = new Columns(options);
  const { records, sheets = [], sheet = null } = await readSource(bytes, options, columns);
  const samples = new Map<string, string | null>();
  for (const record of records.slice(0, OUTLINE_RECORDS)) {
    record.columns.forEach((column, index) => {
      if (samples.get(column)) return;
      samples.set(column, toText(record.values[index])?.slice(0, SAMPLE_CHARS).toWellFormed() || null);
    });
  }
  const shown = [...samples].slice(0, FILE_LIMITS.columns);
  const fields = columns.meanings(shown.map(([column]) => column));
  return { sheets, sheet, columns: shown.map(([column, sample], i) => ({ column, field: fields[i] ?? null, sample })) };
}
