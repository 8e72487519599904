import { Injectable } from '@nestjs/common';
import {
  type ApiKey,
  type CreatedKey,
  type Identity,
  type NewKey,
  Refusal,
  say,
  type SignInLink,
} from '@pxchat/contracts';
import { type CredentialRow, Store } from '@pxchat/store';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Caller } from '../http/endpoint';
import { atLeast, callerOf, needsRole, publicOrigin, sessionCookie } from './guard';

const DAY_MS = 24 * 60 * 60 * 1000;
const LINK_MS = DAY_MS;
const SESSION_MS = 30 * DAY_MS;

export function identityOf({ credentialId, ...identity }: Caller): Identity {
  return identity;
}

@Injectable()
export class AccessService {
  constructor(private readonly store: Store) {}

  async link(
    { userId, name, role, keyScope: scope, credentialId: parentId }: Caller,
    request: FastifyRequest,
  ): Promise<SignInLink> {
    const expiresAt = new Date(Date.now() + LINK_MS).toISOString();
    const { token } = await this.store.credentials.issue({
      kind: 'link',
      userId,
      name,
      role,
      scope,
      parentId,
      expiresAt,
    });
    // A fragment reaches no server and no log.
    return { url: `${publicOrigin(request)}/evals/sign-in#${token}`, expiresAt };
  }

  async signIn(token: string, reply: FastifyReply): Promise<Identity> {
    const { credentials } = this.store;
    const expires = new Date(Date.now() + SESSION_MS);
    const session = await this.store.transaction('credentials', async () => {
      const given = await credentials.verify(token);
      if (!given || given.kind === 'session') {
        throw new Refusal(
          'unauthenticated',
          say(
            'This link or key is wrong, used up or expired.',
            'このリンクまたはキーは無効か、使用済みか、期限切れです。',
          ),
        );
      }
      if (given.kind === 'link') await credentials.revoke(given.id);
      const { userId, name, role, scope } = given;
      const parentId = given.kind === 'link' ? given.parentId : given.id;
      return credentials.issue({
        kind: 'session',
        userId,
        name,
        role,
        scope,
        parentId,
        expiresAt: expires.toISOString(),
      });
    });
    const secure = publicOrigin(reply.request).startsWith('https:');
    void reply.setCookie(sessionCookie(reply.request), session.token, {
      path: '/',
      httpOnly: true,
      sameSite: 'lax',
      secure,
      expires,
    });
    return identityOf(await callerOf(this.store, session.credential));
  }

  async signOut(reply: FastifyReply): Promise<void> {
    const name = sessionCookie(reply.request);
    const session = await this.store.credentials.verify(reply.request.cookies[name] ?? '');
    if (session?.kind === 'session') await this.store.credentials.revoke(session.id);
    void reply.clearCookie(name, { path: '/' });
  }

  async keys({ role, userId }: Caller): Promise<ApiKey[]> {
    return (await this.store.credentials.keys(role === 'admin' ? undefined : userId)).map(presentKey);
  }

  async createKey(caller: Caller, { name, role, scope }: NewKey): Promise<CreatedKey> {
    const needed = scope === 'organization' ? 'admin' : role;
    if (!atLeast(caller.role, needed)) throw needsRole(needed, caller.role);
    const fields = { kind: 'key', userId: caller.userId, name, role, scope, parentId: null, expiresAt: null } as const;
    const { credential, token } = await this.store.credentials.issue(fields);
    return { ...presentKey(credential), token };
  }

  async revokeKey(caller: Caller, id: string): Promise<ApiKey> {
    const key = await this.store.credentials.key(id);
    if (key.userId !== caller.userId && caller.role !== 'admin') throw needsRole('admin', caller.role);
    await this.store.credentials.revoke(id);
    return presentKey(await this.store.credentials.key(id));
  }
}

function presentKey({ id, name, role, scope, createdAt, revokedAt }: CredentialRow): ApiKey {
  return { id, name, role, scope, createdAt, revokedAt };
}
