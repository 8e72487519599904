import { type Case, type CaseFileFormat, type Problem, Refusal, say, type ScenarioFields } from '@pxchat/contracts';
import { isEqual } from 'es-toolkit';
import { protect } from '../formats/cell-text';
import { type Cell, csvChunks } from '../formats/csv-writer';
import { XLSX_CELL_CHARS, xlsxChunks } from '../formats/xlsx-writer';
import { FIELD_NAMES } from '../import/complete-case';
import { toList } from '../import/values';
import { listed, quote } from '../problems';
import { type FileOutput, fileOutput, jsonLines, mapAsync } from './output';

const HEADERS = [...FIELD_NAMES, 'scenarioName', 'scenarioTarget', 'scenarioTags'] as const;
type Header = (typeof HEADERS)[number];
type CaseRecord = Record<Header, unknown>;

function toRecord(each: Case, scenario: ScenarioFields | undefined): CaseRecord {
  const all = {
    ...each,
    scenarioName: scenario?.name ?? null,
    scenarioTarget: scenario?.target ?? null,
    scenarioTags: scenario?.tags ?? [],
  };
  return Object.fromEntries(HEADERS.map((header) => [header, all[header]])) as CaseRecord;
}

/** Names between commas, as people type them, unless that would read back as something else. */
function listText(names: string[]): string {
  const text = names.join(', ');
  const isPlain = names.length > 0 && !text.startsWith('[') && isEqual(toList(text), names);
  return isPlain ? text : JSON.stringify(names);
}

function toCell(header: Header, value: unknown): Cell {
  if (typeof value === 'string') return protect(value);
  if (typeof value !== 'object' || value === null) return value as Cell;
  if (header !== 'expectedSignals' && Object.keys(value).length === 0) return null;
  return protect(header === 'checks' || header === 'metadata' ? JSON.stringify(value) : listText(value as string[]));
}

function toCells(record: CaseRecord): Cell[] {
  return HEADERS.map((header) => toCell(header, record[header]));
}

/** The workbook is held, compressed, until every cell is known to fit, so that a refusal comes before any byte. */
async function workbook(records: AsyncIterable<CaseRecord>): Promise<Uint8Array[]> {
  const problems: Problem[] = [];
  const rows = mapAsync(records, (record) =>
    toCells(record).map((cell, index) => {
      if (typeof cell !== 'string' || cell.length <= XLSX_CELL_CHARS) return cell;
      const [key, path] = [quote(String(record.caseKey)), HEADERS[index]];
      const message = say(
        `The ${path} of the case ${key} has ${cell.length} characters.`,
        `ケース ${key} の ${path} は ${cell.length} 文字あります。`,
      );
      problems.push({ path, message });
      return null;
    }),
  );
  const columns = HEADERS.map((header) => ({ header, width: /^(?:prompt|expected|notes)$/.test(header) ? 60 : 20 }));
  const chunks = await Array.fromAsync(xlsxChunks([{ name: 'Cases', columns, rows }]));
  const [first] = problems;
  if (!first) return chunks;
  throw new Refusal(
    'invalid',
    say(
      `${first.message.en} An Excel cell holds at most 32,767. Export as CSV, JSONL or YAML instead.`,
      `${first.message.ja}Excel のセルは 32,767 文字までです。CSV、JSONL、YAML でエクスポートしてください。`,
    ),
    listed(problems),
  );
}

async function* jsonArray(records: AsyncIterable<CaseRecord>): AsyncGenerator<string> {
  let separator = '';
  yield '[';
  for await (const record of records) {
    yield `${separator}\n  ${JSON.stringify(record)}`;
    separator = ',';
  }
  yield '\n]\n';
}

/** A file of cases that imports again unchanged. Each row carries its scenario's name, target and tags. */
export async function writeCases(
  format: CaseFileFormat,
  cases: AsyncIterable<Case>,
  scenarios: ScenarioFields[],
): Promise<FileOutput> {
  const byKey = new Map<string | null, ScenarioFields>(scenarios.map((each) => [each.scenarioKey, each]));
  const records = mapAsync(cases, (each) => toRecord(each, byKey.get(each.scenarioKey)));
  switch (format) {
    case 'xlsx':
      return fileOutput(format, await workbook(records));
    case 'csv':
    case 'tsv':
      return fileOutput(format, csvChunks(HEADERS, mapAsync(records, toCells), format === 'csv' ? ',' : '\t'));
    case 'json':
      return fileOutput(format, jsonArray(records));
    case 'jsonl':
      return jsonLines(records);
    case 'yaml': {
      const { dump } = await import('js-yaml');
      return fileOutput(
        format,
        mapAsync(records, (record) => dump([record], { lineWidth: -1, noRefs: true })),
      );
    }
  }
}
