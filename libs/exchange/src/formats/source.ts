import type { Problem } from '@pxchat/contracts';

/** A row of a sheet, numbered as a spreadsheet shows it. */
export interface SheetRow {
  row: number;
  cells: (string | undefined)[];
  /** Cells that hold no usable value, such as `#REF!`. */
  problems?: Problem[];
}

/** A row under its header, or an object of a JSON or YAML file. An empty cell is null. */
export interface SourceRecord {
  row: number;
  columns: readonly string[];
  values: readonly unknown[];
}

/** What every format is read into, before its columns are given a meaning. */
export interface Source {
  records: SourceRecord[];
  /** In a sheet an empty cell is no value, while in JSON and YAML null is one. */
  isSheet: boolean;
  /** The prompt of a promptfoo configuration. */
  template?: string;
  /** The sheets of a workbook or the lists of a document, and the one that was read. */
  sheets?: string[];
  sheet?: string;
  /** The sheets that all hold cases, where there is no telling which is meant. */
  rivals?: string[];
  problems: Problem[];
  warnings: Problem[];
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value)?.constructor?.name === 'Object';
}

export function toRecord(row: number, object: Record<string, unknown>): SourceRecord {
  return { row, columns: Object.keys(object), values: Object.values(object) };
}
