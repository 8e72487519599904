import type { KeyScope, Role } from '@pxchat/contracts';
import { table } from './columns';

export interface UserRow {
  id: string;
  name: string;
  email: string | null;
  role: Role;
  isActive: boolean;
  /** Stands behind an organization key, so that the key outlives whoever made it. Not a person. */
  isService: boolean;
  /** The account at the OpenID Connect provider, from the first sign-in through it. */
  issuer: string | null;
  subject: string | null;
  createdAt: string;
  lastSignInAt: string | null;
}
export const UserEntity = table<UserRow>('users', ['id'], {
  id: 'text',
  name: 'text',
  email: 'text',
  role: 'text',
  isActive: 'boolean',
  isService: 'boolean',
  issuer: 'text',
  subject: 'text',
  createdAt: 'text',
  lastSignInAt: 'text',
});

export interface CredentialRow {
  id: string;
  /** A link is traded once for a session, and the code of a command-line login for a key. */
  kind: 'key' | 'session' | 'link' | 'code';
  tokenHash: string;
  userId: string;
  name: string;
  /** The most that it may do. Its user's role of the day can lower that. */
  role: Role;
  scope: KeyScope;
  /** The key that it was obtained with, over however many steps. It stops with that key. */
  keyId: string | null;
  /** The PKCE challenge of a code. */
  challenge: string | null;
  createdBy: string;
  createdAt: string;
  lastUsedAt: string | null;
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
  keyId: 'text',
  challenge: 'text',
  createdBy: 'text',
  createdAt: 'text',
  lastUsedAt: 'text',
  expiresAt: 'text',
  revokedAt: 'text',
});
