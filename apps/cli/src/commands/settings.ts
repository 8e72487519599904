import { read } from '@pxchat/client';
import type { WorkspaceSettings } from '@pxchat/contracts';
import { boolean, clearable, integer, orNull } from '../options';
import { fields } from '../text';
import type { Register } from '.';

type SettingsFlags = Partial<Omit<WorkspaceSettings, 'retentionDays'>> & { retentionDays?: number | '' };

export const register: Register = (program, cli) => {
  const settings = program.command('settings').description('the workspace’s caps, pause and retention');

  settings
    .command('get')
    .description('show the settings')
    .action(async () => cli.print(await read((await cli.api()).GET('/api/settings')), fields));

  settings
    .command('edit')
    .description('change settings')
    .option('--active-runs-per-user <n>', 'scheduled and paused runs do not count', integer)
    .option('--prompts-per-set <n>', 'the most prompts in a prompt set', integer)
    .option('--jobs-per-run <n>', 'prompts × repeats of a run started through /api/v1', integer)
    .option('--evals-paused <true|false>', 'while true, no run starts or resumes', boolean)
    .option('--retention-days <n>', 'older conversations lose the assistant’s text; or "none"', clearable(integer))
    .action(async ({ activeRunsPerUser, promptsPerSet, jobsPerRun, evalsPaused, retentionDays }: SettingsFlags) => {
      const body = { activeRunsPerUser, promptsPerSet, jobsPerRun, evalsPaused, retentionDays: orNull(retentionDays) };
      cli.print(await read((await cli.api()).PATCH('/api/settings', { body })), fields);
    });
};
