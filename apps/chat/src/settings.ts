import { HttpUrl, Name } from '@pxchat/contracts';
import { pickBy } from 'es-toolkit';
import { z } from 'zod';

const SHORTEST_SECRET = 16;

const Settings = z
  .object({
    NODE_ENV: z.string().optional(),
    PXCHAT_CHAT_HOST: z.string().default('127.0.0.1'),
    PXCHAT_CHAT_PORT: z.coerce.number().int().min(0).max(65_535).default(3001),
    PXCHAT_EVALS_BASE_URL: HttpUrl.default('http://127.0.0.1:3000'),
    PXCHAT_PUBLIC_URL: HttpUrl.optional(),
    PXCHAT_PROXY_SECRET: z
      .string()
      .regex(/^[!-~]+$/, 'Use visible ASCII characters only')
      .optional(),
    PXCHAT_AGENT_SETUP_ID: Name.optional(),
    PXCHAT_CHAT_RATE_LIMIT: z.coerce.number().int().positive().default(30),
    PXCHAT_CHAT_TRUST_PROXY: z.string().optional(),
    PXCHAT_CHAT_FRAME_ANCESTORS: z
      .string()
      .regex(
        /^https?:\/\/[\w.*:-]+( +https?:\/\/[\w.*:-]+)*$/,
        'List origins, such as https://example.com, with spaces',
      )
      .optional(),
  })
  .refine((env) => env.NODE_ENV !== 'production' || (env.PXCHAT_PROXY_SECRET ?? '').length >= SHORTEST_SECRET, {
    path: ['PXCHAT_PROXY_SECRET'],
    error: `In production, set it to the same ${SHORTEST_SECRET} or more random characters here and in the API`,
  });
export type Settings = z.infer<typeof Settings>;

/** Throws an error that names the variable at fault. An empty variable counts as unset. */
export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const { data, error } = Settings.safeParse(pickBy(env, (value) => value !== ''));
  if (data) return data;
  const faults = error.issues.map(({ path, message }) => `${path.join('.')}: ${message}.`);
  throw new Error(`The chat cannot start. ${faults.join(' ')}`);
}
