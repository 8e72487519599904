import { ApiError } from '@pxchat/client';
import type { CaseFileOutline, ImportReport, Language } from '@pxchat/contracts';
import { api, read, upload } from '../../shared';

/** A file as it was when it was chosen: a browser refuses to send one that has been saved again since. */
export interface ChosenFile {
  id: number;
  name: string;
  bytes: Blob;
}

/** How a person has said that a file is to be read. */
export interface Reading {
  sheet?: string;
  encoding?: string;
  template?: string;
  /** Columns whose use was chosen by hand. */
  uses: [column: string, field: string][];
}

/** The names that `TextDecoder` knows them by. */
export const ENCODINGS = ['UTF-8', 'Shift_JIS', 'EUC-JP', 'Windows-1252', 'UTF-16LE', 'GBK', 'Big5', 'EUC-KR'];

/** What Excel saves a CSV file in, where each language is spoken. */
const LIKELY_ENCODING: Record<Language, string> = { ja: 'Shift_JIS', en: 'Windows-1252' };

type Query = Omit<Reading, 'uses'> & { fileName: string; map: string[] };

function queryOf({ name }: ChosenFile, { uses, ...reading }: Reading): Query {
  return { ...reading, fileName: name, map: uses.map(([column, field]) => `${field}=${column}`) };
}

export interface Outlined {
  /** What was tried last, which is the likely one if the file turned out not to be UTF-8. */
  encoding: string | undefined;
  /** Null where the bytes are not text in that encoding. */
  outline: CaseFileOutline | null;
}

export async function outlineFile(file: ChosenFile, reading: Reading, language: Language): Promise<Outlined> {
  const { encoding } = reading;
  try {
    const params = { query: queryOf(file, reading) };
    return { encoding, outline: await read(api.POST('/api/case-files/outline', { params, ...upload(file.bytes) })) };
  } catch (error) {
    if (!(error instanceof ApiError && error.body.code === 'undecodable')) throw error;
    if (encoding) return { encoding, outline: null };
    return outlineFile(file, { ...reading, encoding: LIKELY_ENCODING[language] }, language);
  }
}

export interface ImportOrder {
  slug: string;
  reading: Reading;
  sync: boolean;
}

export function importFile(
  file: ChosenFile,
  { slug, reading, sync }: ImportOrder,
  dryRun: boolean,
): Promise<ImportReport> {
  const query = { ...queryOf(file, reading), sync: `${sync}`, dryRun: `${dryRun}` } as const;
  return read(api.POST('/api/suites/{slug}/imports', { params: { path: { slug }, query }, ...upload(file.bytes) }));
}

/** Columns that stand for one field, which takes only one. */
export function rivalColumns({ columns }: CaseFileOutline): { field: string; columns: string[] } | undefined {
  const [field, rivals] =
    [...Map.groupBy(columns, (use) => use.field)].find(
      ([field, uses]) => field && field !== 'assert' && uses.length > 1,
    ) ?? [];
  return field && rivals ? { field, columns: rivals.map(({ column }) => column) } : undefined;
}

export function hasPrompts({ columns }: CaseFileOutline): boolean {
  return columns.some(({ field }) => field?.startsWith('prompt') || field === 'turns' || field === 'assert');
}
