import { pathToFileURL } from 'node:url';
import { read } from '@pxchat/client';
import { type Config, LOOPBACK, packagePath, readConfig } from '@pxchat/config';
import { InvalidArgumentError } from 'commander';
import type { Cli } from '../cli';
import { badInput, EXIT, reportError } from '../errors';
import { port } from '../options';
import { stackFiles } from '../stack/control';
import { takeDataFolder } from '../stack/exclusive';
import { Stack } from '../stack/stack';
import { Supervisor } from '../stack/supervisor';
import { fields } from '../text';
import type { Register } from '.';

interface ServeFlags {
  port?: number;
  host?: string;
  worker: boolean;
  chat: boolean;
  demo?: boolean;
}

function portOfEnvironment({ port: chosen }: Config): number {
  try {
    return port(String(chosen));
  } catch (error) {
    if (!(error instanceof InvalidArgumentError)) throw error;
    throw badInput('PXCHAT_PORT must be from 0 to 65535.', 'PXCHAT_PORT には 0〜65535 を指定してください。');
  }
}

async function welcome(cli: Cli, config: Config, stack: Stack, flags: ServeFlags): Promise<void> {
  for (const note of stack.notes) cli.note(note);
  cli.useDataFolder();
  const api = await cli.api();
  if (flags.demo && (await read(api.GET('/api/suites'))).length === 0) {
    const { runDemo } = await import('./demo');
    await runDemo(cli).catch((error: unknown) => reportError(cli, error));
  }
  // In production the output may go to a log collector, which is no place for a credential.
  const isPrivate = !config.isProduction || process.stdout.isTTY;
  const addresses = {
    url: `${stack.url}/evals`,
    chatUrl: stack.env.PXCHAT_CHAT_URL ?? null,
    temporalUrl: stack.env.TEMPORAL_UI_URL ?? null,
    home: config.home,
    signInUrl: isPrivate ? (await read(api.POST('/api/sign-in-links'))).url : null,
  };
  cli.print(addresses, ({ url, chatUrl, temporalUrl, home, signInUrl }) => [
    '\nPXChat Evals is running. Ctrl-C stops it.\n',
    fields({ Workspace: url, Chat: chatUrl, 'Temporal console': temporalUrl, 'Data folder': home }),
    signInUrl ? `\nSign in with this link, which works once:\n${signInUrl}` : '',
    `Get ${signInUrl ? 'another' : 'a sign-in link'} with: pxeval people link`,
  ]);
}

export const register: Register = (program, cli) => {
  program
    .command('serve')
    .description('run the workspace: API, pages, worker, chat and Temporal')
    .option('--port <n>', '0 is any free port (default: PXCHAT_PORT, or 3000)', port)
    .option('--host <address>', 'the address to listen on (default: PXCHAT_HOST, or 127.0.0.1)')
    .option('--no-worker', 'leave runs to "pxeval worker"')
    .option('--no-chat', 'start no chat, as when PXCHAT_CHAT_URL names one')
    .option('--demo', 'run the demo if the workspace has no suite yet')
    .action(async (flags: ServeFlags) => {
      const config = readConfig();
      const plan = {
        host: flags.host ?? config.host,
        port: flags.port ?? portOfEnvironment(config),
        worker: flags.worker,
        chat: flags.chat && !process.env.PXCHAT_CHAT_URL,
        logsToStdout: config.isProduction,
      };
      await takeDataFolder(cli, config, true);
      const stack = new Stack(cli.launcher, config, plan);
      const supervising = new Supervisor(config, stack, 'serve').run(() => welcome(cli, config, stack, flags));
      // Its socket stays open until the process ends, which is how waiting commands learn that the lock is free.
      process.exit(await supervising.then(() => EXIT.ok).catch((error: unknown) => reportError(cli, error)));
    });

  program
    .command('worker')
    .description('work on the runs of the Temporal at TEMPORAL_ADDRESS')
    .action(async () => {
      if (!process.env.TEMPORAL_ADDRESS) {
        throw badInput(
          'Set TEMPORAL_ADDRESS to the Temporal that the server uses. On one machine, "pxeval serve" starts its own worker.',
          'サーバーが使う Temporal を TEMPORAL_ADDRESS に設定してください。1 台で使う場合は "pxeval serve" がワーカーも起動します。',
        );
      }
      await import(pathToFileURL(packagePath('dist', 'worker', 'main.js')).href);
    });

  program.command('supervise', { hidden: true }).action(async () => {
    const config = readConfig();
    if (!cli.launcher.tryLock(stackFiles(config.home).lock)) return;
    const plan = { host: LOOPBACK, port: 0, worker: true, chat: false, logsToStdout: false };
    const stack = new Stack(cli.launcher, config, plan);
    await new Supervisor(config, stack, 'self-started').run().then(
      () => process.exit(EXIT.ok),
      (error: unknown) => process.exit(reportError(cli, error)),
    );
  });
};
