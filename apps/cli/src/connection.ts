import { Refusal, say } from '@pxchat/contracts';
import type { Cli } from './cli';
import { readProfile } from './profiles';

export interface Server {
  baseUrl: string;
  token: string;
}

export interface Connection extends Server {
  /** Whether this is the stack of the data folder. */
  readonly isLocal: boolean;
  /** Says that the command only waits from now on, and would survive a change of server. */
  rest(): void;
  /** After a lost connection: finds the data folder's stack again, or starts it. */
  recover(): Promise<void>;
  close(): void;
}

function remote(baseUrl: string, token: string | undefined): Connection {
  if (!/^https?:$/.test(URL.parse(baseUrl)?.protocol ?? '')) {
    throw new Refusal(
      'invalid',
      say(
        `The server’s address must begin with http:// or https://, and is "${baseUrl}".`,
        `サーバーのアドレスは http:// か https:// で始めてください: "${baseUrl}"`,
      ),
    );
  }
  if (!token || !/^[!-~]+$/.test(token)) {
    throw new Refusal(
      'unauthenticated',
      say(
        `Set PXCHAT_API_KEY to an API key of ${baseUrl}. "pxeval keys create" on that server makes one.`,
        `PXCHAT_API_KEY に ${baseUrl} の API キーを設定してください。キーはそのサーバーで "pxeval keys create" を実行すると作れます。`,
      ),
    );
  }
  const nothing = (): undefined => undefined;
  const url = baseUrl.replace(/\/+$/, '');
  return { baseUrl: url, token, isLocal: false, rest: nothing, recover: async () => undefined, close: nothing };
}

/** In this order: `--profile`, the environment, the default profile, the data folder. */
export async function chooseServer(cli: Cli, given: Partial<Server>): Promise<Connection> {
  const { profile } = cli.options;
  const baseUrl = given.baseUrl ?? (profile ? undefined : process.env.PXCHAT_EVALS_BASE_URL);
  if (baseUrl) return remote(baseUrl, given.token ?? process.env.PXCHAT_API_KEY?.trim());
  const saved = await readProfile(profile);
  if (saved) return remote(saved.baseUrl, given.token ?? saved.token);
  return attachLocally(cli, given.token);
}

export async function attachLocally(cli: Cli, token?: string): Promise<Connection> {
  return (await import('./stack/attach')).attach(cli, token);
}
