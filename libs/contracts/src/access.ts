import { z } from 'zod';
import { Id, Name, Time } from './common';
import { type Message, say } from './message';

/** In rising order of what they may do. */
export const Role = z.enum(['viewer', 'querier', 'admin']);
export type Role = z.infer<typeof Role>;

export function atLeast(role: Role, needed: Role): boolean {
  return Role.options.indexOf(role) >= Role.options.indexOf(needed);
}

export const KeyScope = z.enum(['user', 'organization']);
export type KeyScope = z.infer<typeof KeyScope>;

export const Identity = z
  .object({ userId: Id, name: z.string(), role: Role, keyScope: KeyScope })
  .meta({ id: 'Identity' });
export type Identity = z.infer<typeof Identity>;

/** Checked as ASCII before it is lowered, since some other letters lower to ASCII ones. */
export const Email = z.email().max(254).toLowerCase();

export const Person = z
  .object({
    id: Id,
    name: z.string(),
    email: z.string().nullable(),
    role: Role,
    isActive: z.boolean(),
    isOwner: z.boolean().describe('The admin that the local key stands for. Always active, always an admin'),
    createdAt: Time,
    lastSignInAt: Time.nullable(),
  })
  .meta({ id: 'Person' });
export type Person = z.infer<typeof Person>;

export const NewPerson = z.strictObject({
  name: Name,
  email: Email.nullable().default(null).describe('Lets the person sign in through the OpenID Connect provider'),
  role: Role.default('viewer'),
});
export type NewPerson = z.infer<typeof NewPerson>;

export const PersonEdit = z
  .strictObject({ name: Name, email: Email.nullable(), role: Role, isActive: z.boolean() })
  .partial();
export type PersonEdit = z.infer<typeof PersonEdit>;

export const SignInLink = z.object({ url: z.string(), expiresAt: Time }).meta({ id: 'SignInLink' });
export type SignInLink = z.infer<typeof SignInLink>;

export const AddedPerson = Person.extend({ link: SignInLink }).meta({ id: 'AddedPerson' });
export type AddedPerson = z.infer<typeof AddedPerson>;

export const NewKey = z.strictObject({
  name: Name,
  role: Role,
  scope: KeyScope.default('user').describe('An organization key belongs to no person, and needs an admin'),
  personId: Id.optional().describe('An admin can make a personal key for someone else'),
  expiresInDays: z.int().min(1).max(3650).optional(),
});
export type NewKey = z.infer<typeof NewKey>;

export const ApiKey = z
  .object({
    id: Id,
    name: z.string(),
    role: Role.describe('What it may do today: never more than its person'),
    scope: KeyScope,
    userId: Id,
    userName: z.string(),
    isLocal: z.boolean().describe('The key in a server’s data folder'),
    status: z.enum(['active', 'expired', 'revoked']),
    createdBy: z.string(),
    createdAt: Time,
    lastUsedAt: Time.nullable().describe('To the hour'),
    expiresAt: Time.nullable(),
    revokedAt: Time.nullable(),
  })
  .meta({ id: 'ApiKey' });
export type ApiKey = z.infer<typeof ApiKey>;

export const CreatedKey = ApiKey.extend({ token: z.string().describe('Shown this once') }).meta({ id: 'CreatedKey' });
export type CreatedKey = z.infer<typeof CreatedKey>;

const Token = z.string().max(200);

export const SignIn = z.strictObject({ token: Token.describe('From a sign-in link, or an API key') });
export type SignIn = z.infer<typeof SignIn>;

export const SignInOptions = z
  .object({ provider: z.object({ name: z.string(), url: z.string() }).nullable() })
  .meta({ id: 'SignInOptions' });
export type SignInOptions = z.infer<typeof SignInOptions>;

export const ProviderStart = z.object({
  returnTo: z.string().max(1000).default('/evals').describe('The page of this server to open afterwards'),
});
export type ProviderStart = z.infer<typeof ProviderStart>;

export const Redirect = z.object({ location: z.string() }).meta({ id: 'Redirect' });
export type Redirect = z.infer<typeof Redirect>;

/** Why a sign-in through the provider failed. The browser gets the name, as `/evals/sign-in?error=NAME`. */
export const SIGN_IN_ERRORS = {
  provider: say(
    'The identity provider could not be reached, or its answer was refused. The server’s log has the cause.',
    'ID プロバイダーに接続できないか、応答を検証できませんでした。原因はサーバーのログにあります。',
  ),
  expired: say(
    'The sign-in took too long, or began in another browser. Try again.',
    'サインインの制限時間を過ぎたか、別のブラウザーで開始されています。もう一度お試しください。',
  ),
  denied: say(
    'The sign-in was cancelled or refused at the identity provider.',
    'ID プロバイダーでサインインがキャンセルまたは拒否されました。',
  ),
  unverified: say(
    'The identity provider gave no verified email address for your account.',
    'ID プロバイダーから確認済みのメールアドレスを取得できませんでした。',
  ),
  uninvited: say(
    'Your account has no access to this workspace. Ask an admin to add your email address.',
    'このアカウントにはワークスペースへのアクセス権がありません。管理者にメールアドレスの追加を依頼してください。',
  ),
  taken: say(
    'Your email address is tied to another account at the identity provider. Ask an admin.',
    'このメールアドレスは ID プロバイダーの別のアカウントに紐づいています。管理者に連絡してください。',
  ),
  deactivated: say(
    'Your access has been deactivated. Ask an admin.',
    'このアカウントは無効化されています。管理者に連絡してください。',
  ),
} satisfies Record<string, Message>;
export type SignInError = keyof typeof SIGN_IN_ERRORS;

export const CliLogin = z.strictObject({
  name: Name.describe('The name of the key to come'),
  challenge: z
    .string()
    .regex(/^[\w-]{43}$/, 'Pass the SHA-256 of the verifier, in base64url')
    .describe('PKCE, method S256'),
});
export type CliLogin = z.infer<typeof CliLogin>;

/** The query of the page `/evals/cli-login`. */
export const CliLoginAddress = z.object({
  ...CliLogin.shape,
  port: z.coerce.number().int().min(1024).max(65_535),
  state: z.string().max(200),
});
export type CliLoginAddress = z.infer<typeof CliLoginAddress>;

export const CliCode = z.object({ code: z.string() }).meta({ id: 'CliCode' });
export type CliCode = z.infer<typeof CliCode>;

export const CliExchange = z.strictObject({ code: Token, verifier: z.string().min(43).max(128) });
export type CliExchange = z.infer<typeof CliExchange>;

export const Health = z.object({ status: z.literal('ok'), version: z.string() }).meta({ id: 'Health' });
export type Health = z.infer<typeof Health>;
