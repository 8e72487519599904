import { say } from '@pxchat/contracts';
import { maxBy } from 'es-toolkit';
import { restore } from '../formats/cell-text';
import type { SheetRow, Source } from '../formats/source';
import { Budget, CELLS, FILE_LIMITS } from '../limits';
import { CASE_FIELDS, type Columns, KEY_FIELDS } from './columns';
import { namedPart, namesOf, undecided } from './parts';

interface Header {
  index: number;
  /** Higher for a row that is more surely the header of cases. */
  score: number;
}

/** The score of a header that gives prompts. One that gives only keys can change stored cases but add none. */
const HAS_PROMPTS = 10_000;

function textsOf({ cells }: SheetRow): string[] {
  return Array.from(cells, (cell) => cell?.trim() ?? '');
}

function filledCells(row: SheetRow): string[] {
  return textsOf(row).filter((text) => text !== '');
}

function findHeader(rows: SheetRow[], columns: Columns): Header | undefined {
  let found: Header | undefined;
  let tableWidth = 0;
  for (const [index, row] of rows.slice(0, FILE_LIMITS.rowsAboveHeader + 1).entries()) {
    const cells = filledCells(row).slice(0, FILE_LIMITS.columns);
    const fields = columns.fieldsIn(cells);
    const hasPrompts = CASE_FIELDS.some((field) => fields.has(field));
    // Once a table has begun, a cell that says "質問" or "Q" is a value.
    if (cells.length <= tableWidth) continue;
    if (cells.length > 1 && (hasPrompts || fields.has('expected'))) tableWidth = cells.length;
    if (!hasPrompts && !(cells.length > 1 && KEY_FIELDS.some((field) => fields.has(field)))) continue;
    const header = { index, score: (hasPrompts ? HAS_PROMPTS : 0) + fields.size };
    // A lone "Questions" or an "ID: 12" line can be a title, so those only count if no fuller header follows.
    if (hasPrompts && fields.size > 1) return header;
    const isTitle = found && cells.length > 1 && filledCells(rows[found.index] ?? row).length === 1;
    if (!found || header.score > found.score || (isTitle && header.score === found.score)) found = header;
  }
  return found;
}

/** Where no name is known, the header is taken to be the first of the widest rows at the top. */
function likeliestHeader(rows: SheetRow[], columns: Columns): Header {
  const widths = rows.slice(0, 10).map((row) => Math.min(filledCells(row).length, FILE_LIMITS.columns));
  const widest = Math.max(0, ...widths);
  return findHeader(rows, columns) ?? { index: widths.indexOf(widest), score: widest - FILE_LIMITS.columns };
}

function uniqueNames(headers: string[], width: number): string[] {
  const seen = new Map<string, number>();
  return Array.from({ length: width }, (_, index) => {
    const name = headers[index] || `column ${index + 1}`;
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    // A trailing dot makes no difference to the field that a header names, so two "question" columns still compete.
    return name + '.'.repeat(count - 1);
  });
}

/** In a text file, a cell past the header's end comes from a separator that should have been in quotes. */
function toSource(rows: SheetRow[], columns: Columns, isText: boolean): Source {
  const source: Source = { records: [], isSheet: true, problems: [], warnings: [] };
  const header = likeliestHeader(rows, columns);
  const headerRow = rows[header.index];
  if (!headerRow) return source;
  const headers = textsOf(headerRow);
  const body = rows.slice(header.index + 1);
  const widthOf = ({ cells }: SheetRow): number => cells.findLastIndex((cell) => Boolean(cell?.trim())) + 1;
  const widest = body.reduce((most, row) => Math.max(most, widthOf(row)), widthOf(headerRow));
  const width = isText ? Math.min(widest, headers.length) : widest;
  new Budget(FILE_LIMITS.cells, CELLS).spend(width * body.length);

  const used = Array.from({ length: width }, (_, index) => index).filter(
    (index) => headers[index] || body.some(({ cells }) => cells[index]?.trim()),
  );
  const allNames = uniqueNames(headers, width);
  const names = used.map((index) => allNames[index] ?? '');
  const wideTitle = rows.slice(0, header.index).find((row) => filledCells(row).length >= Math.max(2, used.length));
  if (wideTitle) {
    const message = say(
      `Row ${headerRow.row} was read as the header, and the rows above it as a title. If that is wrong, pass --map prompt=COLUMN.`,
      `${headerRow.row} 行目を見出しとし、その上の行はタイトルとして読み飛ばしました。違う場合は --map prompt=列名 を指定してください。`,
    );
    source.warnings.push({ row: wideTitle.row, message });
  }
  for (const sheetRow of body) {
    const { row, cells, problems } = sheetRow;
    if (problems) {
      source.problems.push(...problems.map((problem) => ({ ...problem, row })));
    } else if (widthOf(sheetRow) > width) {
      const message = say(
        `The row has ${widthOf(sheetRow)} cells, but the header has ${width}. Put quotes around a cell that holds the separator.`,
        `見出しは ${width} 列ですが、この行には ${widthOf(sheetRow)} 個のセルがあります。区切り文字を含むセルは引用符で囲んでください。`,
      );
      source.problems.push({ row, message });
    } else if (used.length > 1 && used.every((index) => (cells[index]?.trim() ?? '') === (headers[index] ?? ''))) {
      const message = say('The row repeats the header and was skipped.', '見出しと同じ行のため読み飛ばしました。');
      source.warnings.push({ row, message });
    } else {
      source.records.push({ row, columns: names, values: used.map((index) => restore(cells[index] ?? '')) });
    }
  }
  return source;
}

/** The separator is the one under which the header names the most fields. */
export async function readDelimited(text: string, usual: string, columns: Columns): Promise<Source> {
  const { readCsvRows, sampleCsv } = await import('../formats/csv-reader');
  const readings = sampleCsv(text, usual).map(({ dialect, rows }) => {
    const { index, score } = likeliestHeader(rows, columns);
    return { dialect, score, cells: rows[index]?.cells ?? [] };
  });
  const { dialect, cells = [] } = maxBy(readings, ({ score }) => score) ?? {};
  const ltrim = cells.length > 1 && cells.slice(1).every((cell) => cell?.startsWith(' '));
  return toSource(readCsvRows(text, { delimiter: usual, ...dialect, ltrim }), columns, true);
}

export async function readWorkbook(bytes: Uint8Array, wanted: string | undefined, columns: Columns): Promise<Source> {
  const { openWorkbook } = await import('../formats/xlsx-reader');
  const all = await openWorkbook(bytes);
  const visible = all.filter(({ isHidden }) => !isHidden);
  const sheets: { name: string; rows: SheetRow[]; score: number }[] = [];
  for (const sheet of wanted === undefined ? visible : [namedPart(all, wanted)]) {
    const rows = await sheet.read();
    const { index, score } = likeliestHeader(rows, columns);
    if (index < rows.length - 1) sheets.push({ name: sheet.name, rows, score });
  }
  const withPrompts = sheets.filter(({ score }) => score >= HAS_PROMPTS);
  const rivals = withPrompts.length > 0 ? withPrompts : sheets.filter(({ score }) => score > 0);
  if (rivals.length > 1) return undecided(visible, rivals);
  const chosen = maxBy(sheets, ({ score }) => score);
  return { ...toSource(chosen?.rows ?? [], columns, false), sheets: namesOf(visible), sheet: chosen?.name };
}
