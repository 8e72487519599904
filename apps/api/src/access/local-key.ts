import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { ownerOf, type Workspace } from '@pxchat/runs';

/** Leaves a working admin key in the data folder, where the local CLI finds it. */
export function ensureLocalKey({ store, config: { localKeyPath } }: Workspace): Promise<void> {
  return store.transaction('access', async () => {
    if (existsSync(localKeyPath) && (await store.credentials.verify(readFileSync(localKeyPath, 'utf8')))) return;
    const { token } = await store.credentials.issue({
      kind: 'key',
      userId: (await ownerOf(store)).id,
      name: hostname(),
      role: 'admin',
      scope: 'organization',
    });
    const draft = `${localKeyPath}.${process.pid}`;
    writeFileSync(draft, token, { mode: 0o600 });
    renameSync(draft, localKeyPath);
  });
}
