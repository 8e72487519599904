import { packageVersion } from '@pxchat/config';
import { Command, Option } from 'commander';
import type { Cli, GlobalOptions } from './cli';
import { GROUPS } from './commands';
import { plain } from './text';

const EXIT_CODES = `
Exit codes:
  0  success, or the gate passed
  1  the gate failed
  2  bad usage or input
  3  inconclusive, paused, cancelled, blocked or unreachable`;

const TAKE_A_VALUE = ['-o', '--output', '-p', '--profile'];

function sharedOptions(): Option[] {
  return [
    new Option('--json', 'print one JSON value'),
    new Option('--compact', 'print one JSON value on one line'),
    new Option('-o, --output <format>', 'auto is JSON when piped').choices(['human', 'json', 'auto']),
    new Option('-p, --profile <name>', 'use the server of a saved profile'),
  ];
}

/** Every command has these as its own, so they work anywhere on the line and a value such as "-only" stays a value. */
function shareOptions(command: Command): void {
  for (const option of sharedOptions()) command.addOption(option.helpGroup('Options of every command:'));
  command.commands.forEach(shareOptions);
}

/** Loads only the group that the line names, which keeps the start fast. Help and typing errors need them all. */
export async function buildProgram(cli: Cli, args: string[]): Promise<Command> {
  const program = new Command('pxeval')
    .description('Evaluate chat agents: write cases, run them, and learn whether a change helped.')
    .version(packageVersion())
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(plain(text)) })
    .addHelpText('after', EXIT_CODES)
    .hook('preAction', (_, command) => {
      cli.options = command.optsWithGlobals<GlobalOptions>();
    });
  const name = args.find((arg, index) => !arg.startsWith('-') && !TAKE_A_VALUE.includes(args[index - 1] ?? ''));
  const named = GROUPS.find(({ names }) => names.includes(name ?? ''));
  for (const group of await Promise.all((named ? [named] : GROUPS).map(({ load }) => load()))) {
    group.register(program, cli);
  }
  shareOptions(program);
  return program;
}
