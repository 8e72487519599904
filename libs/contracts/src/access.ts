import { z } from 'zod';
import { Id, Name, Time } from './common';

/** In rising order of what they may do. */
export const Role = z.enum(['viewer', 'querier', 'admin']);
export type Role = z.infer<typeof Role>;

export const Identity = z
  .object({ userId: Id, name: z.string(), role: Role, keyScope: z.enum(['user', 'organization']) })
  .meta({ id: 'Identity' });
export type Identity = z.infer<typeof Identity>;

export const NewKey = z.strictObject({ name: Name, role: Role, scope: Identity.shape.keyScope.default('user') });
export type NewKey = z.infer<typeof NewKey>;

export const ApiKey = z
  .object({
    id: Id,
    name: z.string(),
    role: Role,
    scope: Identity.shape.keyScope,
    createdAt: Time,
    revokedAt: Time.nullable(),
  })
  .meta({ id: 'ApiKey' });
export type ApiKey = z.infer<typeof ApiKey>;

export const CreatedKey = ApiKey.extend({ token: z.string().describe('Shown this once') }).meta({ id: 'CreatedKey' });
export type CreatedKey = z.infer<typeof CreatedKey>;

export const SignInLink = z.object({ url: z.string(), expiresAt: Time }).meta({ id: 'SignInLink' });
export type SignInLink = z.infer<typeof SignInLink>;

export const SignIn = z.strictObject({ token: z.string().max(200).describe('From a sign-in link, or an API key') });
export type SignIn = z.infer<typeof SignIn>;

export const Health = z.object({ status: z.literal('ok'), version: z.string() }).meta({ id: 'Health' });
export type Health = z.infer<typeof Health>;
