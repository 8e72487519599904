import { read } from '@pxchat/client';
import { type Comparison, say } from '@pxchat/contracts';
import { badInput } from '../errors';
import { comparisonReport } from '../runs/comparison';
import { followRun, startRun } from '../runs/follow';
import { exitCodeOf, runReport } from '../runs/report';
import { type RequestFlags, requestOf, withRequestFlags } from '../runs/request';
import { local } from '../text';
import type { Register } from '.';

const SAMPLES = 3;

interface AbFlags extends RequestFlags {
  agent: string;
  branch: string;
  model?: string;
}

function behindLine(branch: string, behind: number): string {
  return local(
    say(
      `The branch ${branch} is behind main by ${behind} ${behind === 1 ? 'version' : 'versions'}, so the difference also holds what main has changed since.`,
      `ブランチ ${branch} は main より ${behind} バージョン遅れています。この差には、その後の main の変更も含まれます。`,
    ),
  );
}

export const register: Register = (program, cli) => {
  const command = program
    .command('ab')
    .description(`run an agent’s main line and a branch, ${SAMPLES} samples each, and exit with the branch’s gate`)
    .requiredOption('--agent <name>', 'the agent')
    .requiredOption('--branch <name>', 'its branch')
    .option('--model <name>', 'for both, in place of their own');
  withRequestFlags(command).action(async (flags: AbFlags) => {
    const { agent, model } = flags;
    const api = await cli.api();
    const { branches } = await read(api.GET('/api/agents/{agent}', { params: { path: { agent } } }));
    const branch = branches.find(({ id, name }) => flags.branch === name || flags.branch === id);
    if (!branch) {
      throw badInput(
        `"${agent}" has no branch "${flags.branch}". "pxeval agents list" shows the branches.`,
        `「${agent}」にブランチ「${flags.branch}」はありません。"pxeval agents list" で確認できます。`,
      );
    }
    const variants = [
      { agent, model },
      { agent, model, branch: branch.id },
    ];
    const request = { samples: SAMPLES, ...(await requestOf(cli, flags)), variants, baseline: 'first-variant' };
    const run = await followRun(cli, await startRun(cli, flags.suite, request));
    const body = { base: run.id, candidate: run.id };
    const [comparison] = (await read(api.POST('/api/comparisons', { body }))) as [Comparison];

    cli.print({ ...run, comparison, behind: branch.behind }, () => [
      ...comparisonReport(comparison),
      ...(branch.behind > 0 ? ['', behindLine(branch.name, branch.behind)] : []),
      '',
      ...runReport(run),
    ]);
    process.exitCode = exitCodeOf(run);
  });
};
