import { posix } from 'node:path';
import { LIMITS, Refusal, say } from '@pxchat/contracts';
import { SaxesParser } from 'saxes';
import yauzl from 'yauzl';
import { Budget, CELLS, COLUMNS, FILE_LIMITS, ROWS, textBudget, tooMany } from '../limits';
import { causeOf, invalid } from '../problems';
import type { SheetRow } from './source';
import { isoDate, type NumberFormat, numberFormat } from './xlsx-values';

// Sheet libraries pad every row to the widest, read #REF! as an empty cell and drop number formats, so the parts are
// streamed through an XML parser here, with each limit counted as they are read.

export interface Worksheet {
  name: string;
  isHidden: boolean;
  read(): Promise<SheetRow[]>;
}

type Attributes = Record<string, string | undefined>;

/** Called as each element closes, with its own text and its parent's name. Names have no namespace prefix. */
type Visitor = (name: string, attributes: Attributes, text: string, parent: string | undefined) => void;
type ReadPart = (path: string, visit: Visitor) => Promise<void>;

async function asWorkbook<T>(step: () => Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw invalid(
      `The file is not a readable xlsx workbook (${causeOf(error)}). Save it from Excel as .xlsx, without a password.`,
      `xlsx ブックとして読めません（${causeOf(error)}）。パスワードを付けずに .xlsx 形式で保存し直してください。`,
    );
  }
}

async function openArchive(bytes: Uint8Array): Promise<ReadPart> {
  const zip = await yauzl.fromBufferPromise(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength));
  const files = await Array.fromAsync(zip.eachEntry());
  const entries = new Map(files.map((file) => [file.fileName.toLowerCase(), file]));
  const unpacked = new Budget(FILE_LIMITS.unpackedBytes, say('bytes once unpacked', '展開後のバイト数'));
  const texts = textBudget();
  return async (path, visit) => {
    const entry = entries.get(path.toLowerCase());
    if (!entry) throw new Error(`${path} is missing`);
    const open: { name: string; text: string }[] = [];
    const addText = (text: string): void => {
      texts.spend(text.length);
      const element = open.at(-1);
      if (element) element.text += text;
    };
    const parser = new SaxesParser({ position: false, xmlns: false } as const);
    parser.on('opentag', ({ name }) => {
      if (open.push({ name: name.slice(name.indexOf(':') + 1), text: '' }) > LIMITS.jsonDepth) {
        throw new Error(`${path} is nested too deeply`);
      }
    });
    parser.on('text', addText);
    parser.on('cdata', addText);
    parser.on('closetag', ({ attributes }) => {
      const element = open.pop();
      if (element) visit(element.name, attributes, element.text, open.at(-1)?.name);
    });
    const decoder = new TextDecoder('utf-8', { fatal: true });
    for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      unpacked.spend(chunk.length);
      parser.write(decoder.decode(chunk, { stream: true }));
    }
    parser.close();
  };
}

function unescapeText(text: string): string {
  return text.replace(/_x([0-9a-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

/** Japanese Excel stores the reading of what was typed beside it, under `rPh`. */
function isShownText(name: string, parent: string | undefined): boolean {
  return name === 't' && parent !== 'rPh';
}

async function readRelations(read: ReadPart, part: string): Promise<{ id?: string; type: string; path: string }[]> {
  const folder = posix.dirname(part);
  const relations: { id?: string; type: string; path: string }[] = [];
  await read(posix.join(folder, '_rels', `${posix.basename(part)}.rels`), (_, { Id, Type, Target }) => {
    if (!Type || !Target) return;
    relations.push({ id: Id, type: posix.basename(Type), path: posix.resolve('/', folder, Target).slice(1) });
  });
  return relations;
}

async function readStrings(read: ReadPart, path: string): Promise<string[]> {
  const strings: string[] = [];
  const budget = new Budget(FILE_LIMITS.cells, CELLS);
  let runs = '';
  await read(path, (name, _, text, parent) => {
    if (isShownText(name, parent)) runs += text;
    if (name !== 'si') return;
    budget.spend(1);
    strings.push(unescapeText(runs));
    runs = '';
  });
  return strings;
}

async function readFormats(read: ReadPart, path: string, epoch: 1900 | 1904): Promise<NumberFormat[]> {
  const codes = new Map<string | undefined, string | undefined>();
  const formats: NumberFormat[] = [];
  await read(path, (_, { numFmtId, formatCode }, __, parent) => {
    if (parent === 'numFmts') codes.set(numFmtId, formatCode?.slice(0, 255));
    if (parent === 'cellXfs') formats.push(numberFormat(Number(numFmtId), codes.get(numFmtId), epoch));
  });
  return formats;
}

function parseAddress(address: string): { row: number; column: number } {
  const [, letters = '', digits = ''] = /^([A-Z]{1,3})(\d+)$/.exec(address) ?? [];
  if (letters === '') throw new Error(`bad cell address ${address}`);
  return { row: Number(digits), column: [...letters].reduce((sum, c) => sum * 26 + c.charCodeAt(0) - 64, 0) - 1 };
}

interface Shared {
  strings: string[];
  formats: NumberFormat[];
  cells: Budget;
  text: Budget;
}

function cellText({ t: type = 'n', s: style }: Attributes, stored: string, { strings, formats }: Shared): string {
  if (stored === '') return '';
  if (type === 's') return strings[Number(stored)] ?? '';
  if (type === 'b') return stored === '1' ? 'TRUE' : 'FALSE';
  if (type === 'd') return isoDate(stored);
  if (type !== 'n') return unescapeText(stored);
  return (formats[Number(style ?? 0)] ?? numberFormat(0, undefined, 1900))(Number(stored), stored);
}

/** A cell merged down over several rows belongs to each of them. */
function fillMerged(rows: Map<number, SheetRow>, range: string, shared: Shared): void {
  const [first, last] = range.split(':').map(parseAddress);
  const text = first && rows.get(first.row)?.cells[first.column];
  if (!first || !last || !text) return;
  shared.cells.spend(Math.max(0, last.row - first.row));
  for (let row = first.row + 1; row <= last.row; row++) {
    const cells = rows.get(row)?.cells;
    if (!cells) continue;
    shared.text.spend(text.length);
    cells[first.column] ??= text;
  }
}

async function readRows(read: ReadPart, path: string, shared: Shared): Promise<SheetRow[]> {
  const rows = new Map<number, SheetRow>();
  const rowBudget = new Budget(LIMITS.importRows + FILE_LIMITS.rowsAboveHeader + 1, ROWS);
  let current: SheetRow = { row: 1, cells: [] };
  let column = -1;
  let stored = '';
  let hasFormula = false;

  const closeCell = (attributes: Attributes): void => {
    column = attributes.r ? parseAddress(attributes.r).column : column + 1;
    const text = cellText(attributes, stored, shared);
    const isUncalculated = hasFormula && stored === '' && attributes.t !== 'str';
    if (text.trim() !== '' || isUncalculated) {
      if (column >= FILE_LIMITS.columns) throw tooMany(FILE_LIMITS.columns, COLUMNS);
      shared.text.spend(text.length);
      current.cells[column] = text;
    }
    if (attributes.t === 'e' || isUncalculated) {
      const cell = attributes.r ?? String(column + 1);
      const message = say(
        `Cell ${cell} holds ${text || 'a formula with no result'} instead of a value. Correct it in Excel and save again.`,
        `セル ${cell} の内容が値ではなく${text ? ` ${text} ` : '未計算の数式'}です。Excel で修正して保存し直してください。`,
      );
      (current.problems ??= []).push({ message });
    }
    stored = '';
    hasFormula = false;
  };

  await read(path, (name, attributes, text, parent) => {
    if (name === 'v' || isShownText(name, parent)) stored += text;
    else if (name === 'f') hasFormula = true;
    else if (name === 'c') closeCell(attributes);
    else if (name === 'mergeCell' && attributes.ref) fillMerged(rows, attributes.ref, shared);
    else if (name === 'row') {
      current.row = Number(attributes.r ?? current.row);
      if (current.cells.length > 0) {
        rowBudget.spend(1);
        shared.cells.spend(current.cells.length);
        rows.set(current.row, current);
      }
      current = { row: current.row + 1, cells: [] };
      column = -1;
    }
  });
  return [...rows.values()];
}

export function openWorkbook(bytes: Uint8Array): Promise<Worksheet[]> {
  return asWorkbook(async () => {
    const read = await openArchive(bytes);
    const workbook = (await readRelations(read, '')).find(({ type }) => type === 'officeDocument')?.path ?? '';
    const relations = await readRelations(read, workbook);
    const pathOf = (part: string): string | undefined => relations.find(({ type }) => type === part)?.path;
    const sheets: Attributes[] = [];
    let epoch: 1900 | 1904 = 1900;
    await read(workbook, (name, attributes) => {
      if (name === 'sheet') sheets.push(attributes);
      if (name === 'workbookPr' && ['1', 'true'].includes(attributes.date1904 ?? '')) epoch = 1904;
    });
    const [stringsPath, stylesPath] = [pathOf('sharedStrings'), pathOf('styles')];
    const shared: Shared = {
      strings: stringsPath ? await readStrings(read, stringsPath) : [],
      formats: stylesPath ? await readFormats(read, stylesPath, epoch) : [],
      cells: new Budget(FILE_LIMITS.cells, CELLS),
      text: textBudget(),
    };
    const paths = new Map(relations.filter(({ type }) => type === 'worksheet').map(({ id, path }) => [id, path]));
    return sheets.flatMap((sheet) => {
      const path = paths.get(Object.entries(sheet).find(([key]) => key.endsWith(':id'))?.[1]);
      if (!path) return [];
      const isHidden = (sheet.state ?? 'visible') !== 'visible';
      const name = unescapeText(sheet.name ?? '');
      return { name, isHidden, read: () => asWorkbook(() => readRows(read, path, shared)) };
    });
  });
}
