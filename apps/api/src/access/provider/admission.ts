import { Email, Name, type SignInError } from '@pxchat/contracts';
import type { Store, UserRow } from '@pxchat/store';
import type { ProviderSettings } from './settings';

/** What the provider says of whoever has just signed in there. */
export interface Account {
  iss: string;
  sub: string;
  email?: unknown;
  email_verified?: unknown;
  name?: unknown;
}

/**
 * The person that an account is, or why it stays out. An email address finds a person only the first time: providers
 * hand old addresses to new people, but never an old subject.
 */
export async function admit(
  { users }: Store,
  { domains, defaultRole, trustsEmail }: ProviderSettings,
  account: Account,
): Promise<UserRow | SignInError> {
  const tie = { issuer: account.iss, subject: account.sub };
  const known = await users.find(tie);
  if (known) return known.isActive ? known : 'deactivated';

  const email = Email.safeParse(account.email).data;
  // Some providers send the flag as text.
  if (!email || String(account.email_verified ?? trustsEmail) !== 'true') return 'unverified';
  const added = await users.find({ email });
  if (added && !added.isActive) return 'deactivated';
  if (added) return added.issuer === tie.issuer ? 'taken' : users.update(added.id, tie);

  if (!domains.some((domain) => email.endsWith(`@${domain}`))) return 'uninvited';
  return users.create({ ...tie, email, name: Name.safeParse(account.name).data ?? email, role: defaultRole });
}
