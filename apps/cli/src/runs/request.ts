import { read } from '@pxchat/client';
import type { RunRequest, Selection } from '@pxchat/contracts';
import { type Command, Option } from 'commander';
import { importCases, importLines, type ReadingFlags, withReadingFlags } from '../cases/import';
import type { Cli } from '../cli';
import { SUITE } from '../options';
import { readPages } from '../pages';
import { explicitly, type SettingsFlags, settingsOf, withSettingsFlags } from './settings';

export interface RequestFlags extends SettingsFlags, ReadingFlags {
  suite: string;
  file?: string;
  preset?: string;
  description?: string;
}

export function withRequestFlags(command: Command): Command {
  command
    .requiredOption(...SUITE)
    .option('--preset <name>', 'start from saved settings; other flags win')
    .addOption(new Option('--file <file>', 'import this case file, and run only its cases').conflicts('case'));
  return withSettingsFlags(withReadingFlags(command)).option('--description <text>', 'shown with the run');
}

async function importSelection(cli: Cli, file: string, flags: RequestFlags): Promise<Selection> {
  const { suite: slug, tag: tags } = flags;
  const report = await importCases(cli, slug, file, flags);
  cli.note(importLines(report).join('\n'));
  if (!tags) return explicitly(report.caseKeys);
  const api = await cli.api();
  const tagged = await readPages((page) =>
    api.GET('/api/suites/{slug}/cases', { params: { path: { slug }, query: { ...page, tags } } }),
  );
  const inFile = new Set(report.caseKeys);
  return explicitly(tagged.map(({ caseKey }) => caseKey).filter((key) => inFile.has(key)));
}

/** A run's request without its variants and baseline. Imports `--file` on the way. */
export async function requestOf(cli: Cli, flags: RequestFlags): Promise<RunRequest> {
  const { file, preset, description } = flags;
  const imported = file === undefined ? {} : { selection: await importSelection(cli, file, flags) };
  return { ...settingsOf(flags), ...imported, preset, description };
}

export async function presetVariants(cli: Cli, slug: string, name: string): Promise<RunRequest['variants']> {
  const api = await cli.api();
  const preset = await read(api.GET('/api/suites/{slug}/presets/{name}', { params: { path: { slug, name } } }));
  return preset.settings.variants;
}
