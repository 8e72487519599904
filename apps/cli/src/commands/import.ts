import { importCases, type ImportFlags, importReport, withReadingFlags } from '../cases/import';
import { SUITE } from '../options';
import type { Register } from '.';

export const register: Register = (program, cli) => {
  const command = program
    .command('import')
    .description('import cases, and create the suite if it is new')
    .requiredOption(...SUITE)
    .requiredOption('--file <file>', 'xlsx, CSV, TSV, JSON, JSONL or YAML');
  withReadingFlags(command)
    .option('--sync', 'disable the cases that the file lacks')
    .option('--dry-run', 'say what would change, and change nothing')
    .action(async (flags: ImportFlags & { suite: string; file: string }) =>
      cli.print(await importCases(cli, flags.suite, flags.file, flags), importReport),
    );
};
