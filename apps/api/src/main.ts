import { acceptKeys, createLogger, loadEnvFile, readConfig, stopRequested } from '@pxchat/config';
import { Workspace } from '@pxchat/runs';
import { ensureLocalKey } from './access/local-key';
import { releaseMemoryWhenIdle } from './memory';
import { createServer, describeApi } from './server';

const SHUTDOWN_MS = 3000;
const logger = createLogger('api');

async function serve(): Promise<void> {
  loadEnvFile();
  acceptKeys();
  const config = readConfig();
  const stopping = stopRequested();
  const workspace = await Workspace.open(config);
  await ensureLocalKey(workspace);
  const app = await createServer(workspace, logger);
  await app.listen(config.port, config.host);
  const url = await app.getUrl();
  logger.info({ url }, 'The API is listening');
  process.send?.({ type: 'ready', url });
  releaseMemoryWhenIdle();

  await stopping;
  setTimeout(() => process.exit(0), SHUTDOWN_MS);
  await app.close();
  await workspace.close();
  process.exit(0);
}

function reportFailure(error: NodeJS.ErrnoException & { port?: number }): void {
  const message =
    error.code === 'EADDRINUSE'
      ? `Port ${error.port} is in use. Stop what uses it, or choose another with --port.`
      : error.message;
  logger.error({ err: error }, message);
  if (process.send) process.send({ type: 'failed', message }, () => process.exit(1));
  else process.exit(1);
}

if (process.argv.includes('--openapi')) process.stdout.write(JSON.stringify(await describeApi(), null, 2));
else await serve().catch(reportFailure);
