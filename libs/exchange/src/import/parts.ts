import type { Refusal } from '@pxchat/contracts';
import type { Source } from '../formats/source';
import { invalid, quote, quoteAll } from '../problems';
import { findColumn } from './columns';

/** A sheet of a workbook, or a list in a document. */
interface Part {
  name: string;
}

export function namesOf(parts: Part[]): string[] {
  return parts.map(({ name }) => name);
}

export function namedPart<T extends Part>(parts: T[], wanted: string): T {
  const names = namesOf(parts);
  const part = parts[findColumn(names, wanted)];
  if (part) return part;
  throw invalid(
    `The file has no sheet ${quote(wanted)}. It has ${quoteAll(names) || 'none'}.`,
    `シート ${quote(wanted)} がありません（シート: ${quoteAll(names) || 'なし'}）。`,
  );
}

/** The source of a file in which several parts hold cases, and none was named. */
export function undecided(all: Part[], rivals: Part[]): Source {
  return { records: [], isSheet: true, problems: [], warnings: [], sheets: namesOf(all), rivals: namesOf(rivals) };
}

export function severalParts(names: string[]): Refusal {
  return invalid(
    `Several parts of the file hold cases: ${quoteAll(names)}. Choose one with --sheet.`,
    `ケースを含むシートが複数あります（${quoteAll(names)}）。--sheet で 1 つ選んでください。`,
  );
}
