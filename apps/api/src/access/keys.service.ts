import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  type ApiKey,
  type CliCode,
  type CliExchange,
  type CliLogin,
  type CreatedKey,
  type NewKey,
  Refusal,
  say,
} from '@pxchat/contracts';
import { Workspace } from '@pxchat/runs';
import { type CredentialRow, type NewCredential, now, Store, type UserRow } from '@pxchat/store';
import { memoize } from 'es-toolkit';
import type { Caller } from '../http/endpoint';
import { actAs, inherited, lowerRole, requireRole } from './callers';
import { DAY_MS, fromNow, LIFETIMES } from './lifetimes';
import { ensureLocalKey } from './local-key';
import { activePerson } from './people.service';

@Injectable()
export class KeysService {
  constructor(
    private readonly workspace: Workspace,
    private readonly store: Store,
  ) {}

  async list({ role, userId }: Caller): Promise<ApiKey[]> {
    const keys = await this.store.credentials.keys(role === 'admin' ? undefined : userId);
    const userOf = memoize((id: string) => this.store.users.get(id));
    return Promise.all(keys.map((key) => this.present(key, userOf)));
  }

  create(caller: Caller, request: NewKey): Promise<CreatedKey> {
    const { name, role, scope, expiresInDays } = request;
    return actAs(this.store, caller, async () => {
      requireRole(caller, role);
      const userId = await this.holder(caller, request);
      const expiresAt = expiresInDays ? fromNow(expiresInDays * DAY_MS) : null;
      return this.issue({ userId, name, role, scope, expiresAt, createdBy: caller.userId });
    });
  }

  async revoke(caller: Caller, id: string): Promise<ApiKey> {
    const { credentials, users } = this.store;
    const revoked = await actAs(this.store, caller, async () => {
      const key = await credentials.key(id);
      const user = await users.get(key.userId);
      requireRole(caller, user.id === caller.userId ? lowerRole(key.role, user.role) : 'admin');
      await (user.isService && key.scope === 'organization'
        ? credentials.revokeHeldBy(user.id)
        : credentials.revoke(id));
      return this.present(await credentials.key(id));
    });
    if (revoked.isLocal) await ensureLocalKey(this.workspace);
    return revoked;
  }

  /** The browser's half of `pxeval config login`. The code is useless to anyone but the command that waits for it. */
  allowLogin(caller: Caller, login: CliLogin): Promise<CliCode> {
    return actAs(this.store, caller, async (held) => {
      const grant = { ...inherited(held), role: caller.role, expiresAt: fromNow(LIFETIMES.cliCode) };
      return { code: (await this.store.credentials.issue({ ...grant, ...login, kind: 'code' })).token };
    });
  }

  async finishLogin({ code, verifier }: CliExchange): Promise<CreatedKey> {
    const { credentials } = this.store;
    const key =
      (await credentials.verify(code)) &&
      (await this.store.transaction('access', async () => {
        const given = await credentials.verify(code);
        if (given?.kind !== 'code') return null;
        await credentials.revoke(given.id);
        if (given.challenge !== hash('sha256', verifier, 'base64url')) return null;
        const { userId, name, role } = given;
        return this.issue({ userId, name, role, scope: 'user', expiresAt: fromNow(LIFETIMES.cliKey) });
      }));
    if (key) return key;
    throw new Refusal(
      'unauthenticated',
      say(
        'This login is wrong, used up or expired. Run `pxeval config login` again.',
        'このログインは無効か、使用済みか、期限切れです。`pxeval config login` をもう一度実行してください。',
      ),
    );
  }

  private async holder(caller: Caller, { name, role, scope, personId }: NewKey): Promise<string> {
    if (scope === 'user' && (personId ?? caller.userId) === caller.userId) return caller.userId;
    requireRole(caller, 'admin');
    if (!personId) return (await this.store.users.create({ name, role, isService: true })).id;
    if (scope === 'organization') {
      throw new Refusal(
        'invalid',
        say('An organization key belongs to no person.', '組織キーにはユーザーを指定できません。'),
      );
    }
    const person = await activePerson(this.store, personId);
    if (lowerRole(role, person.role) === role) return person.id;
    throw new Refusal(
      'conflict',
      say(
        `${person.name} has the role ${person.role}, so their key cannot have ${role}.`,
        `${person.name} の権限は ${person.role} のため、${role} のキーは作成できません。`,
      ),
    );
  }

  private async issue(fields: Omit<NewCredential, 'kind'>): Promise<CreatedKey> {
    const { credential, token } = await this.store.credentials.issue({ ...fields, kind: 'key' });
    return { ...(await this.present(credential)), token };
  }

  private async present(
    { kind, tokenHash, keyId, challenge, ...key }: CredentialRow,
    userOf = (id: string): Promise<UserRow> => this.store.users.get(id),
  ): Promise<ApiKey> {
    const user = await userOf(key.userId);
    return {
      ...key,
      role: lowerRole(key.role, user.role),
      userName: user.name,
      isLocal: key.scope === 'organization' && !user.isService,
      status: key.revokedAt ? 'revoked' : key.expiresAt && key.expiresAt <= now() ? 'expired' : 'active',
      createdBy: (await userOf(key.createdBy)).name,
    };
  }
}
