import { atLeast, Refusal, type Role, say } from '@pxchat/contracts';
import type { CredentialRow, NewCredential, Store } from '@pxchat/store';
import type { Caller } from '../http/endpoint';

export function lowerRole(one: Role, other: Role): Role {
  return atLeast(one, other) ? other : one;
}

/** A credential never does more than its user may do today. */
export async function callerOf(store: Store, { id, userId, role, scope }: CredentialRow): Promise<Caller | null> {
  const user = await store.users.get(userId);
  if (!user.isActive) return null;
  return { credentialId: id, userId, name: user.name, role: lowerRole(role, user.role), keyScope: scope };
}

/** What a credential passes on to one that is obtained with it. */
export function inherited({ id, kind, userId, role, scope, keyId }: CredentialRow): Omit<NewCredential, 'kind'> {
  return { userId, role, scope, keyId: kind === 'key' ? id : keyId };
}

/**
 * Changes people or credentials in one transaction, if the caller still holds the role by then: a request can wait
 * long between its headers, which the guard has checked, and its body.
 */
export function actAs<T>(store: Store, caller: Caller, work: (credential: CredentialRow) => Promise<T>): Promise<T> {
  return store.transaction('access', async () => {
    const credential = await store.credentials.live({ id: caller.credentialId });
    const current = credential && (await callerOf(store, credential));
    if (!credential || !current) throw needsCredential();
    requireRole(current, caller.role);
    return work(credential);
  });
}

export function requireRole({ role }: Caller, needed: Role): void {
  if (!atLeast(role, needed)) throw needsRole(needed, role);
}

export function needsRole(needed: Role, role: Role): Refusal {
  return new Refusal(
    'forbidden',
    say(
      `This needs the role ${needed}, and you have ${role}.`,
      `この操作には ${needed} の権限が必要です（現在の権限: ${role}）。`,
    ),
  );
}

export function needsCredential(): Refusal {
  return new Refusal(
    'unauthenticated',
    say(
      'Sign in, or send a valid API key as "Authorization: Bearer KEY".',
      'サインインするか、有効な API キーを「Authorization: Bearer KEY」で送信してください。',
    ),
  );
}
