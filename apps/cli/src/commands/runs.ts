import { read } from '@pxchat/client';
import type { PinBaseline, Run, RunQuery } from '@pxchat/contracts';
import { Option } from 'commander';
import { clearable, DETACH, integer, number, orNull, repeated } from '../options';
import { readPages } from '../pages';
import { followRun, inTurn } from '../runs/follow';
import { concludeRun, runReport } from '../runs/report';
import { type GradingFlags, gradingOf, withGradingFlags } from '../runs/settings';
import { jsonText, localTime, percent, table } from '../text';
import type { Register } from '.';

interface ListFlags extends Pick<RunQuery, 'suite' | 'preset' | 'status' | 'limit'> {
  search?: string;
  archived?: boolean;
}

interface Detachable {
  detach?: boolean;
}

const SWITCHES = {
  pause: 'pause a run',
  cancel: 'cancel a run; its results so far are kept',
  archive: 'hide a run from lists, and cancel it if it is unfinished',
  restore: 'bring an archived run back',
} as const;

function runTable(runs: Run[]): string {
  return table(runs, {
    ID: ({ id }) => id,
    RUN: ({ suite, number, isBaseline }) => `${suite} #${number}${isBaseline ? ' (baseline)' : ''}`,
    STARTED: ({ createdAt }) => localTime(createdAt),
    STATUS: ({ status }) => status,
    PASSED: ({ passRate, counts }) => `${percent(passRate)} of ${counts.planned}`,
    GATE: ({ gate }) => gate.verdict,
    VARIANTS: ({ variants, usesOfflineModel }) =>
      variants.map(({ label }) => label).join(', ') + (usesOfflineModel ? ' (offline model)' : ''),
  });
}

export const register: Register = (program, cli) => {
  const runs = program.command('runs').description('list, follow and control runs');
  const of = (id: string): { params: { path: { id: string } } } => ({ params: { path: { id } } });
  const get = async (id: string): Promise<Run> => (await read((await cli.api()).GET('/api/runs/{id}', of(id)))) as Run;
  const conclude = async (run: Run, { detach }: Detachable): Promise<void> =>
    concludeRun(cli, detach ? run : await followRun(cli, run));

  runs
    .command('list')
    .description('list runs, newest first')
    .option('--suite <slug>', 'only this suite’s')
    .option('--preset <name>', 'only this preset’s')
    .option('--status <status>', 'queued, running, paused, completed, cancelled or failed; repeatable', repeated)
    .option('--search <text>', 'in ids, descriptions and names')
    .option('--archived', 'the archived ones')
    .option('--limit <n>', 'how many', integer, 50)
    .action(async ({ suite, preset, status, search: q, archived, limit }: ListFlags) => {
      const api = await cli.api();
      const query = { suite, preset, status, q, archived: archived ? ('true' as const) : undefined };
      const found = await readPages(
        (page) => api.GET('/api/runs', { params: { query: { ...query, ...page } } }),
        limit,
      );
      cli.print(found as Run[], runTable);
    });

  runs
    .command('get <id>')
    .description('show a run as it stands')
    .action(async (id: string) => cli.print(await get(id), runReport));

  runs
    .command('manifest <id>')
    .description('print what a run froze')
    .action(async (id: string) =>
      cli.print(await read((await cli.api()).GET('/api/runs/{id}/manifest', of(id))), jsonText),
    );

  runs
    .command('wait <id>')
    .description('follow a run until it stops, and exit with its gate’s verdict')
    .action(async (id: string) => conclude(await get(id), {}));

  for (const action of Object.keys(SWITCHES) as (keyof typeof SWITCHES)[]) {
    runs
      .command(`${action} <id>`)
      .description(SWITCHES[action])
      .action(async (id: string) =>
        cli.print((await read((await cli.api()).POST(`/api/runs/{id}/${action}`, of(id)))) as Run, runReport),
      );
  }

  runs
    .command('resume <id>')
    .description('let a paused run go on; "runs wait" follows it')
    .option('--budget <usd>', 'a new spending cap, or "none"', clearable(number))
    .option('--concurrency <n>', 'a new limit of model calls in flight', integer)
    .action(async (id: string, { budget, concurrency }: { budget?: number | ''; concurrency?: number }) => {
      const body = { budgetUsd: orNull(budget), concurrency };
      const run = await read((await cli.api()).POST('/api/runs/{id}/resume', { ...of(id), body }));
      cli.print(run as Run, runReport);
    });

  runs
    .command('retry <id>')
    .description('ask again where a result errored, and judge again where it is unscored')
    .option(...DETACH)
    .action(async (id: string, flags: Detachable) =>
      conclude((await read((await cli.api()).POST('/api/runs/{id}/retry', of(id)))) as Run, flags),
    );

  withGradingFlags(runs.command('rejudge <id>').description('grade the stored answers again, as a new run'))
    .option(...DETACH)
    .action(async (id: string, flags: GradingFlags & Detachable) => {
      const api = await cli.api();
      const request = { ...of(id), body: gradingOf(flags) };
      await conclude((await inTurn(cli, () => read(api.POST('/api/runs/{id}/rejudge', request)))) as Run, flags);
    });

  runs
    .command('baseline <id>')
    .description('pin a run as the baseline')
    .addOption(new Option('--scope <scope>', 'default: its preset if it has one').choices(['suite', 'preset']))
    .action(async (id: string, { scope }: PinBaseline) => {
      const run = await read((await cli.api()).POST('/api/runs/{id}/baseline', { ...of(id), body: { scope } }));
      const owner = run.preset && scope !== 'suite' ? `the preset "${run.preset}"` : `the suite ${run.suite}`;
      cli.print(run, () => `Run #${run.number} is the baseline of ${owner}.`);
    });
};
