#!/usr/bin/env node
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { prepareCheckout, ROOT } from './lib/checkout.js';
import { launch } from './lib/launch.js';
import { tryLock } from './lib/lock.js';
import { spawnTied } from './lib/processes.js';
import { temporalCli } from './lib/tools.js';

await launch(async () => {
  await prepareCheckout(process.env.PXCHAT_BUILD === 'node' ? 'node' : 'all');
  const { main } = await import(pathToFileURL(join(ROOT, 'dist/cli/main.js')).href);
  await main({ root: ROOT, temporalCli, tryLock, spawnTied });
});
