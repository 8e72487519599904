import { read } from '@pxchat/client';
import type { Suite, TrendPoint } from '@pxchat/contracts';
import type { Command } from 'commander';
import { type GateFlags, gateOf, withGateFlags } from '../runs/settings';
import { fields, localTime, percent, table } from '../text';
import type { Register } from '.';

interface SuiteFlags extends GateFlags {
  name?: string;
  description?: string;
}

function withSuiteFlags(command: Command): Command {
  return withGateFlags(command.option('--name <name>', 'its display name').option('--description <text>', 'a note'));
}

function suiteTable(suites: Suite[]): string {
  return table(suites, {
    SLUG: ({ slug }) => slug,
    NAME: ({ name }) => name,
    CASES: ({ cases, activeCases }) => `${activeCases} active of ${cases}`,
    BASELINE: ({ baselineRunId }) => baselineRunId,
  });
}

function trendTable(points: TrendPoint[]): string {
  return table(points, {
    RUN: ({ number }) => `#${number}`,
    STARTED: ({ createdAt }) => localTime(createdAt),
    PRESET: ({ preset }) => preset,
    VARIANT: ({ variant, usesOfflineModel }) => variant + (usesOfflineModel ? ' (offline model)' : ''),
    PASSED: ({ passRate }) => percent(passRate),
    '95% INTERVAL': ({ interval }) => interval.map(percent).join(' to '),
    GATE: ({ gate }) => gate,
  });
}

export const register: Register = (program, cli) => {
  const suites = program.command('suites').description('suites, their release gates and trends');
  const of = (slug: string): { params: { path: { slug: string } } } => ({ params: { path: { slug } } });

  suites
    .command('list')
    .description('list suites')
    .action(async () => cli.print(await read((await cli.api()).GET('/api/suites')), suiteTable));

  withSuiteFlags(suites.command('add <slug>').description('add an empty suite')).action(
    async (slug: string, flags: SuiteFlags) => {
      const body = { slug, name: flags.name, description: flags.description, gate: gateOf(flags) };
      cli.print(await read((await cli.api()).POST('/api/suites', { body })), () => `Added the suite ${slug}.`);
    },
  );

  withSuiteFlags(suites.command('edit <slug>').description('change a suite or its release gate')).action(
    async (slug: string, flags: SuiteFlags) => {
      const api = await cli.api();
      const { gate } = await read(api.GET('/api/suites/{slug}', of(slug)));
      const body = { name: flags.name, description: flags.description, gate: { ...gate, ...gateOf(flags) } };
      cli.print(await read(api.PATCH('/api/suites/{slug}', { ...of(slug), body })), fields);
    },
  );

  suites
    .command('unpin <slug>')
    .description('leave a suite without a baseline')
    .action(async (slug: string) => {
      const suite = await read((await cli.api()).DELETE('/api/suites/{slug}/baseline', of(slug)));
      cli.print(suite, () => `The suite ${slug} has no baseline.`);
    });

  suites
    .command('trend <slug>')
    .description('the pass rates of its last 100 completed runs')
    .action(async (slug: string) =>
      cli.print(await read((await cli.api()).GET('/api/suites/{slug}/trend', of(slug))), trendTable),
    );

  suites
    .command('delete <slug>')
    .description('delete a suite that has no run')
    .action(async (slug: string) =>
      cli.print(
        await read((await cli.api()).DELETE('/api/suites/{slug}', of(slug))),
        () => `Deleted the suite ${slug}.`,
      ),
    );
};
