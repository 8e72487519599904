import { read } from '@pxchat/client';
import type { Signal, SignalEdit } from '@pxchat/contracts';
import { table } from '../text';
import type { Register } from '.';

const DESCRIPTION = ['--description <text>', 'tells the agent when to send it, and with what payload'] as const;

function signalTable(signals: Signal[]): string {
  return table(signals, {
    NAME: ({ name }) => name,
    ENABLED: ({ isActive }) => isActive,
    AGENTS: ({ agents }) => agents,
    DESCRIPTION: ({ description }) => description,
  });
}

export const register: Register = (program, cli) => {
  const signals = program.command('signals').description('the signals that agents can send to a front end');
  const change = async (name: string, body: SignalEdit): Promise<void> => {
    const signal = await read((await cli.api()).PATCH('/api/signals/{name}', { params: { path: { name } }, body }));
    cli.print(signal, () => signalTable([signal]));
  };

  signals
    .command('add <name>')
    .description('register a signal')
    .requiredOption(...DESCRIPTION)
    .action(async (name: string, { description }: { description: string }) => {
      const signal = await read((await cli.api()).POST('/api/signals', { body: { name, description } }));
      cli.print(
        signal,
        () => `Added the signal ${name}. To use it, name it under "signals" in a setup with the signal tool.`,
      );
    });

  signals
    .command('list')
    .description('list the signals and the setups that have chosen them')
    .action(async () => cli.print(await read((await cli.api()).GET('/api/signals')), signalTable));

  signals
    .command('edit <name>')
    .description('change a signal’s description')
    .requiredOption(...DESCRIPTION)
    .action((name: string, { description }: SignalEdit) => change(name, { description }));

  signals
    .command('disable <name>')
    .description('keep every setup from sending it')
    .action((name: string) => change(name, { isActive: false }));

  signals
    .command('enable <name>')
    .description('offer it again to the setups that have chosen it')
    .action((name: string) => change(name, { isActive: true }));
};
