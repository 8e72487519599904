import { read } from '@pxchat/client';
import { Argument } from 'commander';
import { fields } from '../text';
import type { Register } from '.';

export const register: Register = (program, cli) => {
  program
    .command('whoami')
    .description('say whose key is in use, and with which role')
    .addArgument(new Argument('[whoami]', 'Omni’s CLI says the word twice').choices(['whoami']))
    .option('--model-id <ids>', 'only the roles on these agent setups, separated by commas')
    .option('--base-url <url>', 'the server, in place of any profile')
    .option('--token <key>', 'the API key, in place of any profile’s')
    .action(async (_: unknown, { modelId, ...given }: { modelId?: string; baseUrl?: string; token?: string }) => {
      const api = await cli.api(given);
      const { baseUrl: server } = await cli.server();
      const identity = await read(api.GET('/api/v1/whoami', { params: { query: { modelId } } }));
      cli.print(identity, ({ user, role, keyScope }) => fields({ name: user.name, role, keyScope, server }));
    });
};
