import { read } from '@pxchat/client';
import { type NewSchedule, say, type Schedule, type ScheduleEdit, type ScheduleQuery } from '@pxchat/contracts';
import { Option } from 'commander';
import { SUITE } from '../options';
import { local, localTime, table } from '../text';
import type { Register } from '.';

const FREQUENCIES = ['daily', 'weekdays', 'weekly'];
const TIME = ['--time <hh:mm>', 'the local time'] as const;
const WEEKDAY = ['--weekday <day>', 'of a weekly schedule, such as monday'] as const;
const TIME_ZONE = ['--time-zone <zone>', 'such as Asia/Tokyo'] as const;

function scheduleTable(schedules: Schedule[]): string {
  return table(schedules, {
    ID: ({ id }) => id,
    PRESET: ({ suite, preset }) => `${suite}: ${preset}`,
    WHEN: ({ frequency, weekday, time, timeZone }) => `${weekday ?? frequency} ${time} ${timeZone}`,
    NEXT: ({ enabled, nextRunAt }) => (enabled ? localTime(nextRunAt) : 'paused'),
    LAST: ({ firings: [last] }) => last && `${last.localDate} ${last.status} ${local(last.reason ?? '')}`,
  });
}

export const register: Register = (program, cli) => {
  const schedules = program.command('schedules').description('run a preset at a local time, while a server runs');
  const frequency = (): Option => new Option('--frequency <frequency>', 'how often').choices(FREQUENCIES);
  const change = async (id: string, body: ScheduleEdit): Promise<void> => {
    const schedule = await read((await cli.api()).PATCH('/api/schedules/{id}', { params: { path: { id } }, body }));
    cli.print(schedule, () => scheduleTable([schedule]));
  };

  schedules
    .command('list')
    .description('list schedules with their last and next run')
    .option('--suite <slug>', 'only this suite’s')
    .action(async ({ suite }: ScheduleQuery) =>
      cli.print(await read((await cli.api()).GET('/api/schedules', { params: { query: { suite } } })), scheduleTable),
    );

  schedules
    .command('add')
    .description('schedule a preset')
    .requiredOption(...SUITE)
    .requiredOption('--preset <name>', 'the preset')
    .requiredOption(...TIME)
    .addOption(frequency().default('daily'))
    .option(...WEEKDAY)
    .option(...TIME_ZONE, Intl.DateTimeFormat().resolvedOptions().timeZone)
    .action(async ({ suite, preset, frequency, weekday, time, timeZone }: NewSchedule) => {
      const body = { suite, preset, frequency, weekday, time, timeZone };
      const schedule = await read((await cli.api()).POST('/api/schedules', { body }));
      cli.print(schedule, () => scheduleTable([schedule]));
      if (!(await cli.server()).isLocal) return;
      cli.note(say('It fires while "pxeval serve" runs.', '"pxeval serve" の実行中に起動します。'));
    });

  schedules
    .command('edit <id>')
    .description('change when a schedule is due')
    .option(...TIME)
    .addOption(frequency())
    .option(...WEEKDAY)
    .option(...TIME_ZONE)
    .action((id: string, { frequency, weekday, time, timeZone }: ScheduleEdit) =>
      change(id, { frequency, weekday, time, timeZone }),
    );

  schedules
    .command('pause <id>')
    .description('keep a schedule from firing')
    .action((id: string) => change(id, { enabled: false }));

  schedules
    .command('resume <id>')
    .description('let it fire again')
    .action((id: string) => change(id, { enabled: true }));

  schedules
    .command('delete <id>')
    .description('delete a schedule; its runs stay')
    .action(async (id: string) => {
      const done = await read((await cli.api()).DELETE('/api/schedules/{id}', { params: { path: { id } } }));
      cli.print(done, () => 'Deleted the schedule.');
    });
};
