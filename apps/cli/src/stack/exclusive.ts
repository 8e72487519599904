import { setTimeout as sleep } from 'node:timers/promises';
import { type Config, prepareHome } from '@pxchat/config';
import { Refusal } from '@pxchat/contracts';
import type { Cli } from '../cli';
import { callSupervisor, stackFiles } from './control';

/**
 * Takes the data folder's lock, and returns its release. A self-started stack makes way: at once if `mayInterrupt`,
 * since its runs go on in the next stack, and otherwise when its work is done. `serve` refuses to.
 */
export async function takeDataFolder(cli: Cli, config: Config, mayInterrupt: boolean): Promise<() => void> {
  prepareHome(config);
  for (; ; await sleep(20)) {
    const release = cli.launcher.tryLock(stackFiles(config.home).lock);
    if (release) return release;
    const channel = await callSupervisor(config.home);
    channel?.send({ type: 'yield', mayInterrupt });
    for (let reply; (reply = await channel?.receive());) {
      if (reply.type === 'note') cli.note(reply.message);
      if (reply.type !== 'failed') continue;
      channel?.close();
      throw new Refusal('unavailable', reply.message);
    }
  }
}
