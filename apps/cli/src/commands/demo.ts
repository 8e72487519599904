import type { Cli } from '../cli';
import type { Register } from '.';

/** `serve --demo` calls this on a workspace that has no suite yet, with `cli` connected to it. */
export async function runDemo(cli: Cli, { alongside = false } = {}): Promise<void> {
  const { playDemo } = await import('../demo/play');
  await playDemo(cli, alongside);
}

export const register: Register = (program, cli) => {
  program
    .command('demo')
    .description('run and compare two agents of a made-up electricity retailer; no key is needed')
    .option('--alongside', 'add the demo’s files even where the workspace has data sources of its own')
    .option('--remove', 'take the demo’s files out of the data sources and the knowledge base')
    .action(async (flags: { alongside?: boolean; remove?: boolean }) => {
      if (!flags.remove) return runDemo(cli, flags);
      const removed = await (await import('../demo/install')).removeDemoSources(cli);
      cli.print({ removed }, () =>
        removed ? 'The demo’s files are removed. Its runs can still be read.' : 'The data sources hold no demo files.',
      );
    });
};
