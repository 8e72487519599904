import { loadEnvFile } from '@pxchat/config';
import { Cli } from './cli';
import { reportError } from './errors';
import type { Launcher } from './launcher';
import { buildProgram } from './program';

export async function main(launcher: Launcher): Promise<void> {
  // A reader such as `head` may leave before the output ends.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
    process.exit();
  });
  const args = process.argv.slice(2);
  const cli = new Cli(launcher, args);
  try {
    loadEnvFile();
    await (await buildProgram(cli, args)).parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = reportError(cli, error);
  } finally {
    cli.close();
  }
}
