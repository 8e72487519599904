import { Role } from '@pxchat/contracts';
import { pickBy } from 'es-toolkit';
import { z } from 'zod';

const LOOPBACK = /^http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(\/|$)/;
const NEEDED = { error: 'It must be set' };

const Variables = z.object({
  PXCHAT_OIDC_ISSUER: z
    .url({ error: 'It must be the provider’s issuer URL' })
    .refine((url) => url.startsWith('https://') || LOOPBACK.test(url), 'It must use https, except on loopback'),
  PXCHAT_OIDC_CLIENT_ID: z.string(NEEDED),
  PXCHAT_OIDC_CLIENT_SECRET: z.string().optional(),
  PXCHAT_OIDC_CLIENT_AUTH: z.enum(['post', 'basic']).default('post'),
  PXCHAT_OIDC_NAME: z.string().optional(),
  PXCHAT_OIDC_ALLOWED_DOMAINS: z
    .string()
    .transform((list) =>
      list
        .toLowerCase()
        .split(/[,\s]+/)
        .filter(Boolean),
    )
    .pipe(z.array(z.string().regex(z.regexes.domain, 'List whole domains, such as example.com')))
    .default([]),
  // Nobody becomes an admin just by signing in.
  PXCHAT_OIDC_DEFAULT_ROLE: Role.exclude(['admin']).default('viewer'),
  PXCHAT_OIDC_TRUST_EMAIL: z.enum(['0', '1']).default('0'),
});

export interface ProviderSettings {
  issuer: URL;
  name: string;
  clientId: string;
  clientSecret: string | undefined;
  clientAuth: 'post' | 'basic';
  /** People with an address at one of these get in without being added first, with `defaultRole`. */
  domains: string[];
  defaultRole: Role;
  /** Takes an address as verified where the provider does not say. */
  trustsEmail: boolean;
}

/** null without a provider. A half or wrong configuration stops the server, so that it never lets in more than meant. */
export function readProviderSettings(env: NodeJS.ProcessEnv): ProviderSettings | null {
  if (!env.PXCHAT_OIDC_ISSUER && !env.PXCHAT_OIDC_CLIENT_ID) return null;
  const { data, error } = Variables.safeParse(pickBy(env, Boolean));
  if (error) throw new Error(error.issues.map(({ path, message }) => `${String(path[0])}: ${message}.`).join(' '));
  const issuer = new URL(data.PXCHAT_OIDC_ISSUER);
  return {
    issuer,
    name: data.PXCHAT_OIDC_NAME ?? issuer.hostname,
    clientId: data.PXCHAT_OIDC_CLIENT_ID,
    clientSecret: data.PXCHAT_OIDC_CLIENT_SECRET,
    clientAuth: data.PXCHAT_OIDC_CLIENT_AUTH,
    domains: data.PXCHAT_OIDC_ALLOWED_DOMAINS,
    defaultRole: data.PXCHAT_OIDC_DEFAULT_ROLE,
    trustsEmail: data.PXCHAT_OIDC_TRUST_EMAIL === '1',
  };
}
