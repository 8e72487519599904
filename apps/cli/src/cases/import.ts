import { basename } from 'node:path';
import { read, upload } from '@pxchat/client';
import { type ImportQuery, type ImportReport, LIMITS } from '@pxchat/contracts';
import type { Command } from 'commander';
import type { Cli } from '../cli';
import { problemLine } from '../errors';
import { readBytes } from '../files';
import { repeated } from '../options';

export type ReadingFlags = Pick<ImportQuery, 'sheet' | 'map' | 'template' | 'encoding'>;
export type ImportFlags = ReadingFlags & Pick<ImportQuery, 'sync' | 'dryRun'>;

const KEYS_SHOWN = 10;

export function withReadingFlags(command: Command): Command {
  return command
    .option('--sheet <name>', 'the sheet of a workbook that holds several')
    .option('--map <field=column>', 'the column that holds a field; repeatable', repeated)
    .option('--template <text>', 'builds the prompt from columns, as in "{{context}} {{question}}"')
    .option('--encoding <name>', 'of a text file that is not UTF-8, such as shift_jis or windows-1252');
}

export async function importCases(cli: Cli, slug: string, file: string, flags: ImportFlags): Promise<ImportReport> {
  const bytes = await readBytes(file, LIMITS.importBytes);
  const { sheet, map, template, encoding } = flags;
  const [sync, dryRun] = [flags.sync ? 'true' : 'false', flags.dryRun ? 'true' : 'false'] as const;
  const query = { fileName: basename(file), sheet, map, template, encoding, sync, dryRun };
  const api = await cli.api();
  const report = await read(
    api.POST('/api/suites/{slug}/imports', { params: { path: { slug }, query }, ...upload(bytes) }),
  );
  if (report.warnings.length > 0) cli.note(report.warnings.map(problemLine).join('\n'));
  return report;
}

export function importLines({
  suite,
  suiteCreated,
  dryRun,
  added,
  changed,
  unchanged,
  columns,
}: ImportReport): string[] {
  const place = `${suiteCreated ? 'the new suite' : 'the suite'} ${suite}`;
  return [
    `${dryRun ? 'Would import' : 'Imported'} into ${place}: ${added} added, ${changed} changed, ${unchanged} unchanged.`,
    `  Columns: ${columns.map(({ column, field }) => `${column} → ${field ?? 'metadata'}`).join(', ')}`,
  ];
}

export function importReport(report: ImportReport): string[] {
  const { scenarios, changedKeys, missingKeys, disabled, dryRun } = report;
  const some = (keys: string[]): string =>
    keys.slice(0, KEYS_SHOWN).join(', ') + (keys.length > KEYS_SHOWN ? ', …' : '');
  const fate = disabled > 0 ? `${disabled} ${dryRun ? 'would be ' : ''}disabled` : 'left as they are';
  return [
    ...importLines(report),
    ...(scenarios > 0 ? [`  Scenarios: ${scenarios}`] : []),
    ...(changedKeys.length > 0 ? [`  Changed: ${some(changedKeys)}`] : []),
    ...(missingKeys.length > 0 ? [`  Missing from the file (${report.missing}, ${fate}): ${some(missingKeys)}`] : []),
  ];
}
