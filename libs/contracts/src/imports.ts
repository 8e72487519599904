import { z } from 'zod';
import { CaseFields, type ScenarioFields } from './cases';
import { LongText, Name, ProblemSchema, QueryFlag, queryList } from './common';
import type { Problem } from './message';

export const CaseFileFormat = z.enum(['xlsx', 'csv', 'tsv', 'json', 'jsonl', 'yaml']);
export type CaseFileFormat = z.infer<typeof CaseFileFormat>;

/** What a column can stand for: a case's field, its scenario's, a whole conversation, or promptfoo's assertions. */
export const IMPORT_FIELDS = [
  ...CaseFields.keyof().options,
  ...(['scenarioName', 'scenarioTarget', 'scenarioTags', 'turns', 'assert'] as const),
];

/** How to read a case file. The request's body is the file's bytes, whatever its content type says. */
export const ImportQuery = z.strictObject({
  fileName: Name.describe('Its ending gives the format'),
  sheet: Name.optional(),
  map: queryList(z.string().regex(/^[^=]+=.+$/s, 'Write FIELD=COLUMN')).optional(),
  template: LongText.optional(),
  encoding: Name.optional(),
  sync: QueryFlag.optional(),
  dryRun: QueryFlag.optional(),
});
export type ImportQuery = z.infer<typeof ImportQuery>;

/** A case as a file states it. A field that the file lacks is absent, and keeps its stored value. */
export interface ImportedCase {
  row: number;
  fields: Partial<CaseFields>;
  /** Columns that name no field. They are laid over the metadata, and an empty cell (`undefined`) removes its key. */
  extras?: Record<string, unknown>;
}

export type ImportedScenario = Pick<ScenarioFields, 'scenarioKey'> & Partial<ScenarioFields>;

export const ColumnUse = z.object({
  column: z.string(),
  field: z.string().nullable().describe('null: kept as metadata'),
});
export type ColumnUse = z.infer<typeof ColumnUse>;

/** What a file holds, for choosing how to read it. A file that an import would refuse has one too. */
export const CaseFileOutline = z
  .object({
    sheets: z.array(z.string()).describe('The visible sheets of a workbook, or the lists of a document'),
    sheet: z.string().nullable().describe('The one that was read; null where several hold cases and none was named'),
    columns: z.array(ColumnUse.extend({ sample: z.string().nullable().describe('The start of its first value') })),
  })
  .meta({ id: 'CaseFileOutline' });
export type CaseFileOutline = z.infer<typeof CaseFileOutline>;

export interface CaseFile {
  cases: ImportedCase[];
  scenarios: ImportedScenario[];
  columns: ColumnUse[];
  /** What was read but has no effect, such as an assertion with no equivalent. */
  warnings: Problem[];
}

export const ImportReport = z
  .object({
    suite: z.string(),
    dryRun: z.boolean(),
    suiteCreated: z.boolean(),
    added: z.int(),
    changed: z.int(),
    unchanged: z.int(),
    missing: z.int().describe('Stored cases that the file lacks'),
    disabled: z.int(),
    scenarios: z.int(),
    caseKeys: z.array(z.string()).describe('The file’s cases, in its order'),
    changedKeys: z.array(z.string()),
    missingKeys: z.array(z.string()),
    columns: z.array(ColumnUse),
    warnings: z.array(ProblemSchema),
    preview: z.array(
      z.object({
        row: z.int(),
        action: z.enum(['add', 'change', 'keep']),
        caseKey: z.string(),
        prompt: z.string(),
        expected: z.string().nullable(),
      }),
    ),
  })
  .meta({ id: 'ImportReport' });
export type ImportReport = z.infer<typeof ImportReport>;

export const CaseExportQuery = z.strictObject({ format: CaseFileFormat });
export type CaseExportQuery = z.infer<typeof CaseExportQuery>;
