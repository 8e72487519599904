import { createClient, read } from '@pxchat/client';
import { say } from '@pxchat/contracts';
import type { Cli } from '../../cli';
import { badInput } from '../../errors';
import { readText } from '../../files';
import { changeProfiles, findProfile, loadProfiles, type Profile } from '../../profiles';
import { ask } from './ask';
import { logIn } from './login';

export interface SetUpFlags {
  url?: string;
  auth: Profile['authMethod'];
  apiKeyStdin?: boolean;
  browser: boolean;
}

/** Saves a profile once the server has accepted its key. A new profile becomes the default. */
export async function setUpProfile(cli: Cli, name: string, flags: SetUpFlags): Promise<void> {
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u.test(name)) {
    throw badInput(
      'A profile’s name has up to 64 letters, digits, "-", "_" and ".".',
      'プロファイル名には 64 文字までの文字、数字、"-"、"_"、"." を使ってください。',
    );
  }
  const before = findProfile(loadProfiles(), name);
  const given = flags.url ?? before?.apiEndpoint ?? process.env.PXCHAT_EVALS_BASE_URL;
  const apiEndpoint = originOf(cli, given || (await ask(say('The server’s address', 'サーバーのアドレス'))));
  const profile: Profile = { apiEndpoint, authMethod: flags.auth, ...(await obtainKey(cli, apiEndpoint, flags)) };
  const identity = await read(createClient({ baseUrl: apiEndpoint, token: profile.apiKey }).GET('/api/me'));

  changeProfiles((file) => {
    file.profiles[name] = profile;
    if (!before) file.defaultProfile = name;
  });
  if (before) await revokeLogin(cli, before);
  cli.print({ profile: name, apiEndpoint, ...identity }, () => [
    `Saved the profile "${name}": ${identity.name} (${identity.role}) at ${apiEndpoint}.`,
    ...(before ? [] : ['Commands now use it. "pxeval config use --local" goes back to the data folder.']),
  ]);
}

/** A key from a login is in this file alone, so it should not outlive its place there. */
export async function revokeLogin(cli: Cli, { apiEndpoint, apiKey, keyId, tokenExpiresAt }: Profile): Promise<void> {
  if (!keyId || Date.parse(tokenExpiresAt ?? '') <= Date.now()) return;
  const api = createClient({ baseUrl: apiEndpoint, token: apiKey });
  await api.DELETE('/api/keys/{id}', { params: { path: { id: keyId } } }).catch((error: Error) => {
    cli.note(say(`The old key was not revoked: ${error.message}`, `古いキーを失効できませんでした: ${error.message}`));
  });
}

function originOf(cli: Cli, address: string): string {
  const url = URL.parse(address.trim());
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw badInput(
      'Give the server’s address, as in --url https://evals.example.com.',
      '--url https://evals.example.com のようにサーバーのアドレスを指定してください。',
    );
  }
  if (url.protocol === 'http:' && !['localhost', '127.0.0.1', '[::1]'].includes(url.hostname)) {
    cli.note(
      say(
        'This address is plain HTTP, so the key travels unencrypted.',
        'HTTP のため、キーは暗号化されずに送信されます。',
      ),
    );
  }
  return url.origin;
}

async function obtainKey(
  cli: Cli,
  origin: string,
  { auth, apiKeyStdin, browser }: SetUpFlags,
): Promise<Pick<Profile, 'apiKey' | 'keyId' | 'tokenExpiresAt'>> {
  if (auth === 'oauth') {
    const { token, id, expiresAt } = await logIn(cli, origin, browser);
    return { apiKey: token, keyId: id, tokenExpiresAt: expiresAt };
  }
  const { PXCHAT_EVALS_BASE_URL, PXCHAT_API_KEY } = process.env;
  // The key of one server is never shown to another.
  const isForThisServer = URL.parse(PXCHAT_EVALS_BASE_URL || origin)?.origin === origin;
  const given = apiKeyStdin ? await readText('-') : isForThisServer && PXCHAT_API_KEY;
  const apiKey = (given || (await ask(say('API key', 'API キー'), { isSecret: true }))).trim();
  if (/^[!-~]+$/.test(apiKey)) return { apiKey };
  throw badInput(
    'Give an API key through --api-key-stdin or PXCHAT_API_KEY, or log in with --auth oauth.',
    '--api-key-stdin か PXCHAT_API_KEY で API キーを渡すか、--auth oauth でログインしてください。',
  );
}
