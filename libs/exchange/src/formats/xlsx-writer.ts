import { Refusal, say } from '@pxchat/contracts';
import type { Cell } from './csv-writer';
import { escapeMarkup, NOT_XML } from './markup';

export const XLSX_CELL_CHARS = 32_767;

/** The ZIP writer has no ZIP64 records. */
const PART_BYTES = 2 ** 32 - 2 ** 24;

export interface SheetContent {
  name: string;
  columns: readonly { header: string; width: number }[];
  rows: AsyncIterable<Cell[]> | Iterable<Cell[]>;
}

const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPES = 'application/vnd.openxmlformats';

// Text cells have the Text format and a quote prefix, so that `007` and `=1+1` stay text when they are edited too.
const STYLE = { value: 1, text: 2, header: 3 };
const STYLES = `${XML}<styleSheet xmlns="${MAIN}">
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
<fill><patternFill patternType="solid"><fgColor rgb="FFE8ECF4"/></patternFill></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="4"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" applyAlignment="1"><alignment vertical="top"/></xf>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" quotePrefix="1" applyNumberFormat="1" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>
<xf numFmtId="0" fontId="1" fillId="2" borderId="0" xfId="0" applyFont="1" applyFill="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;

function relationsXml(relations: { type: string; target: string }[]): string {
  const items = relations.map(
    ({ type, target }, index) => `<Relationship Id="rId${index + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `${XML}<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${items.join('')}</Relationships>`;
}

function sheetPath(index: number): string {
  return `worksheets/sheet${index + 1}.xml`;
}

function fixedParts(sheets: SheetContent[]): Record<string, string> {
  const parts = [
    ...sheets.map((_, index) => ({ type: 'worksheet', target: sheetPath(index) })),
    { type: 'styles', target: 'styles.xml' },
  ];
  const overrides = [{ type: 'sheet.main', target: 'workbook.xml' }, ...parts].map(
    ({ type, target }) =>
      `<Override PartName="/xl/${target}" ContentType="${TYPES}-officedocument.spreadsheetml.${type}+xml"/>`,
  );
  const names = sheets.map(
    ({ name }, index) => `<sheet name="${name}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`,
  );
  return {
    '[Content_Types].xml': `${XML}<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="${TYPES}-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${overrides.join('')}</Types>`,
    '_rels/.rels': relationsXml([{ type: 'officeDocument', target: 'xl/workbook.xml' }]),
    'xl/workbook.xml': `${XML}<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets>${names.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationsXml(parts),
    'xl/styles.xml': STYLES,
  };
}

function columnLetters(index: number): string {
  return (index < 26 ? '' : columnLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

/** A workbook spells what XML cannot hold as `_x0007_`, so text that looks like that is spelled so too. */
function cellXmlText(text: string): string {
  const spell = (character: string): string => `_x${character.charCodeAt(0).toString(16).padStart(4, '0')}_`;
  return escapeMarkup(text.replace(/_(?=x[0-9a-f]{4})|\r/gi, spell).replace(NOT_XML, spell));
}

function rowXml(row: number, cells: readonly Cell[], textStyle: number): string {
  const items = cells.map((cell, index) => {
    if (cell === null) return '';
    const start = `<c r="${columnLetters(index)}${row}"`;
    if (typeof cell === 'string') {
      return `${start} s="${textStyle}" t="inlineStr"><is><t xml:space="preserve">${cellXmlText(cell)}</t></is></c>`;
    }
    return `${start} s="${STYLE.value}"${typeof cell === 'boolean' ? ' t="b"' : ''}><v>${Number(cell)}</v></c>`;
  });
  return `<row r="${row}">${items.join('')}</row>`;
}

async function* sheetXml({ columns, rows }: SheetContent): AsyncGenerator<string> {
  const widths = columns.map(({ width }, i) => `<col min="${i + 1}" max="${i + 1}" width="${width}" customWidth="1"/>`);
  const frozen = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  const headers = columns.map(({ header }) => header);
  let pending = `${XML}<worksheet xmlns="${MAIN}"><sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews><cols>${widths.join('')}</cols><sheetData>${rowXml(1, headers, STYLE.header)}`;
  let row = 1;
  for await (const cells of rows) {
    pending += rowXml(++row, cells, STYLE.text);
    if (pending.length < 1 << 18) continue;
    yield pending;
    pending = '';
  }
  yield `${pending}</sheetData><autoFilter ref="A1:${columnLetters(columns.length - 1)}${row}"/></worksheet>`;
}

/** Streams a workbook row by row; sheet libraries build theirs in memory. No text may pass `XLSX_CELL_CHARS`. */
export async function* xlsxChunks(sheets: SheetContent[]): AsyncGenerator<Uint8Array> {
  const { Zip, ZipDeflate } = await import('fflate');
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  const parts = [
    ...Object.entries(fixedParts(sheets)).map(([path, text]) => ({ path, texts: [text] })),
    ...sheets.map((sheet, index) => ({ path: `xl/${sheetPath(index)}`, texts: sheetXml(sheet) })),
  ];
  for (const { path, texts } of parts) {
    const entry = new ZipDeflate(path, { level: 2 });
    zip.add(entry);
    let size = 0;
    for await (const text of texts) {
      const bytes = Buffer.from(text);
      size += bytes.length;
      if (size > PART_BYTES) {
        throw new Refusal(
          'too_large',
          say(
            'An xlsx sheet holds at most 4 GB. Export as CSV or JSONL.',
            'xlsx のシートは 4 GB までです。CSV か JSONL でエクスポートしてください。',
          ),
        );
      }
      entry.push(bytes);
      yield* ready.splice(0);
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}
