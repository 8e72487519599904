import { read } from '@pxchat/client';
import type { Readiness, RunRequest } from '@pxchat/contracts';
import type { Cli } from '../cli';
import { EXIT } from '../errors';
import { DETACH } from '../options';
import { runOrFile } from '../runs/comparison';
import { followRun, startRun } from '../runs/follow';
import { concludeRun } from '../runs/report';
import { presetVariants, type RequestFlags, requestOf, withRequestFlags } from '../runs/request';
import { type VariantFlags, variantsOf, withSettingsFlags, withVariantFlags } from '../runs/settings';
import { local } from '../text';
import type { Register } from '.';

type RunFlags = RequestFlags & VariantFlags & { baseline?: string; detach?: boolean };

const MARKS = { ok: '✓', warning: '!', failed: '✗' } as const;

async function wholeRequest(cli: Cli, flags: RunFlags): Promise<RunRequest> {
  const { suite, preset, agent, model } = flags;
  const baseline = flags.baseline === undefined ? undefined : await runOrFile(flags.baseline, ['none']);
  const request = { ...(await requestOf(cli, flags)), baseline };
  if (!agent && !model) return request;
  const saved = preset && !agent ? await presetVariants(cli, suite, preset) : undefined;
  return { ...request, variants: variantsOf(flags, saved) };
}

function readinessLines({ ready, checks, estimate }: Readiness): string[] {
  const size =
    estimate && `${estimate.cases} cases, ${estimate.agentTurns} agent turns, ${estimate.judgeCalls} judge calls`;
  return [
    ...checks.map(({ status, message }) => `${MARKS[status]} ${local(message)}`),
    ready ? `Ready${size ? `: ${size}` : ''}.` : 'Not ready.',
  ];
}

export const register: Register = (program, cli) => {
  withVariantFlags(
    withRequestFlags(program.command('run').description('run a suite, and exit with its gate’s verdict')),
  )
    .option('--baseline <id|file|none>', 'in place of the pinned baseline')
    .option(...DETACH)
    .action(async (flags: RunFlags) => {
      const run = await startRun(cli, flags.suite, await wholeRequest(cli, flags));
      concludeRun(cli, flags.detach ? run : await followRun(cli, run));
    });

  const preflight = program
    .command('preflight')
    .description('check that a run could start')
    .option('--suite <slug>', 'check this very run, with a real request to its agents and judge')
    .option('--preset <name>', 'start from saved settings; other flags win');
  withVariantFlags(withSettingsFlags(preflight)).action(async ({ suite, ...flags }: Partial<RunFlags>) => {
    const api = await cli.api();
    const readiness = await read(
      suite === undefined
        ? api.GET('/api/readiness')
        : api.POST('/api/suites/{slug}/readiness', {
            params: { path: { slug: suite } },
            body: await wholeRequest(cli, { ...flags, suite }),
          }),
    );
    cli.print(readiness, readinessLines);
    if (!readiness.ready) process.exitCode = EXIT.undecided;
  });
};
