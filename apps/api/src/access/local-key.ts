import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { ownerOf, type Workspace } from '@pxchat/runs';

/** Leaves a working admin key in the data folder, where the local CLI finds it. */
export async function ensureLocalKey({ store, config: { localKeyPath } }: Workspace): Promise<void> {
  if (existsSync(localKeyPath) && (await store.credentials.verify(readFileSync(localKeyPath, 'utf8')))) return;
  const { token } = await store.credentials.issue({
    kind: 'key',
    userId: (await ownerOf(store)).id,
    name: 'Local command line',
    role: 'admin',
    scope: 'organization',
    parentId: null,
    expiresAt: null,
  });
  const draft = `${localKeyPath}.${process.pid}`;
  writeFileSync(draft, token, { mode: 0o600 });
  renameSync(draft, localKeyPath);
}
