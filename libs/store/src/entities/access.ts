import type { Identity, Role } from '@pxchat/contracts';
import { table } from './columns';

export interface UserRow {
  id: string;
  name: string;
  role: Role;
  createdAt: string;
}
export const UserEntity = table<UserRow>('users', ['id'], {
  id: 'text',
  name: 'text',
  role: 'text',
  createdAt: 'text',
});

export interface CredentialRow {
  id: string;
  kind: 'key' | 'session' | 'link';
  tokenHash: string;
  userId: string;
  name: string;
  role: Role;
  scope: Identity['keyScope'];
  /** The credential that this one was obtained with. Revoking that one revokes this one. */
  parentId: string | null;
  createdAt: string;
  expiresAt: string | null;
  revokedAt: string | null;
}
export const CredentialEntity = table<CredentialRow>('credentials', ['id'], {
  id: 'text',
  kind: 'text',
  tokenHash: 'text',
  userId: 'text',
  name: 'text',
  role: 'text',
  scope: 'text',
  parentId: 'text',
  createdAt: 'text',
  expiresAt: 'text',
  revokedAt: 'text',
});
