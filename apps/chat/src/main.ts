import { createLogger, loadEnvFile, stopRequested } from '@pxchat/config';
import { createServer } from './server';
import { readSettings } from './settings';

const logger = createLogger('chat');

async function serve(): Promise<void> {
  loadEnvFile();
  const settings = readSettings(process.env);
  const stopping = stopRequested();
  const server = await createServer(settings, logger);
  const url = await server.listen({ host: settings.PXCHAT_CHAT_HOST, port: settings.PXCHAT_CHAT_PORT });
  logger.info({ url }, 'The chat is listening');
  process.send?.({ type: 'ready', url });
  await stopping;
  await server.close();
  process.exit(0);
}

await serve().catch(({ code, message: cause }: NodeJS.ErrnoException) => {
  const message =
    code === 'EADDRINUSE' ? 'The chat’s port is in use. Choose another with --port or PXCHAT_CHAT_PORT.' : cause;
  process.exitCode = 1;
  if (process.send) process.send({ type: 'failed', message }, () => process.exit());
  else logger.error(message);
});
