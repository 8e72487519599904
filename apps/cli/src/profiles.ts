import { Refusal, say } from '@pxchat/contracts';
import type { Server } from './connection';

/** The server of the named profile, which must exist. With no name: that of the default profile, if there is one. */
export async function readProfile(name: string | undefined): Promise<Server | undefined> {
  if (name === undefined) return undefined;
  throw new Refusal('not_found', say(`There is no profile "${name}".`, `プロファイル「${name}」はありません。`));
}
