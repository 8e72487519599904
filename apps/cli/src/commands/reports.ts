import { read } from '@pxchat/client';
import type { CompareRequest, Comparison, ReportFormat } from '@pxchat/contracts';
import { Option } from 'commander';
import { exportTo, refuseBinaryOutput } from '../export';
import { OUT } from '../options';
import { comparisonReport, runOrFile } from '../runs/comparison';
import type { Register } from '.';

const FORMATS: ReportFormat[] = ['jsonl', 'csv', 'xlsx', 'junit', 'markdown', 'html', 'baseline'];

export const register: Register = (program, cli) => {
  program
    .command('compare')
    .description('tell whether a run is better or worse than another')
    .argument('<base>', 'a run’s id, a baseline file, "baseline" or "previous"')
    .argument('<candidate>', 'a run’s id; the same id twice compares its variants')
    .option('--base-variant <label>', 'where the base has several')
    .option('--candidate-variant <label>', 'only this one')
    .action(async (reference: string, candidate: string, flags: Partial<CompareRequest>) => {
      const base = await runOrFile(reference, ['baseline', 'previous']);
      const body = { base, candidate, baseVariant: flags.baseVariant, candidateVariant: flags.candidateVariant };
      const all = (await read((await cli.api()).POST('/api/comparisons', { body }))) as Comparison[];
      const [first, ...otherVariants] = all;
      cli.print({ ...first, otherVariants }, () => all.map((one) => comparisonReport(one).join('\n')).join('\n\n'));
    });

  program
    .command('export <run-id>')
    .description('write a run’s results, a report or a baseline file')
    .addOption(new Option('--format <format>', 'what to write').choices(FORMATS).default('jsonl'))
    .option(...OUT)
    .action(async (id: string, { format, out }: { format: ReportFormat; out?: string }) => {
      refuseBinaryOutput(format, out);
      const params = { path: { id }, query: { format } };
      await exportTo(cli, out, (await cli.api()).GET('/api/runs/{id}/export', { params, parseAs: 'stream' }));
    });
};
