import { Injectable } from '@nestjs/common';
import { type Identity, Refusal, say, type SignInLink } from '@pxchat/contracts';
import { type NewCredential, now, Store } from '@pxchat/store';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Caller } from '../http/endpoint';
import { actAs, callerOf, inherited } from './callers';
import { SESSION_COOKIE } from './guard';
import { fromNow, LIFETIMES } from './lifetimes';
import { publicOrigin } from './site';

type Grant = Omit<NewCredential, 'kind'>;

/** Access that follows a person's role, up as well as down. */
export function asPerson(userId: string): Grant {
  return { userId, role: 'admin', scope: 'user' };
}

export function identityOf({ credentialId, ...identity }: Caller): Identity {
  return identity;
}

@Injectable()
export class SessionsService {
  constructor(private readonly store: Store) {}

  ownLink(caller: Caller, request: FastifyRequest): Promise<SignInLink> {
    return actAs(this.store, caller, (held) => this.link(inherited(held), LIFETIMES.ownLink, request));
  }

  async link(grant: Grant, lifetimeMs: number, request: FastifyRequest): Promise<SignInLink> {
    const expiresAt = fromNow(lifetimeMs);
    const { token } = await this.store.credentials.issue({ ...grant, kind: 'link', expiresAt });
    // A fragment reaches no server, no log and no link preview.
    return { url: `${publicOrigin(request)}/evals/sign-in#${token}`, expiresAt };
  }

  async signIn(token: string, reply: FastifyReply): Promise<Identity> {
    const { credentials } = this.store;
    // Checked twice, so that someone without a token never makes a writer wait.
    if (!(await credentials.verify(token))) throw unusable();
    return this.store.transaction('access', async () => {
      const given = await credentials.verify(token);
      if (given?.kind !== 'key' && given?.kind !== 'link') throw unusable();
      if (given.kind === 'link') await credentials.revoke(given.id);
      // Once accepted, an invitation no longer depends on the key of the admin who made it.
      return this.open(
        given.kind === 'link' && given.createdBy !== given.userId ? asPerson(given.userId) : inherited(given),
        reply,
      );
    });
  }

  async open(grant: Grant, reply: FastifyReply): Promise<Identity> {
    const expiresAt = fromNow(LIFETIMES.session);
    const { credential, token } = await this.store.credentials.issue({ ...grant, kind: 'session', expiresAt });
    const caller = await callerOf(this.store, credential);
    if (!caller) throw unusable();
    await this.store.users.update(caller.userId, { lastSignInAt: now() });
    SESSION_COOKIE.set(reply, token);
    return identityOf(caller);
  }

  async signOut(reply: FastifyReply): Promise<void> {
    const session = await this.store.credentials.verify(SESSION_COOKIE.read(reply.request) ?? '');
    if (session?.kind === 'session') await this.store.credentials.revoke(session.id);
    SESSION_COOKIE.clear(reply);
  }
}

function unusable(): Refusal {
  return new Refusal(
    'unauthenticated',
    say('This link or key is wrong, used up or expired.', 'このリンクまたはキーは無効か、使用済みか、期限切れです。'),
  );
}
