import { hash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { hostname } from 'node:os';
import { createClient, read } from '@pxchat/client';
import { type CreatedKey, say } from '@pxchat/contracts';
import type { Cli } from '../../cli';
import { blocked } from '../../errors';

const WAIT_MINUTES = 5;
const LAST_PAGE = `<!doctype html><meta charset="utf-8"><meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,"><title>PXChat Evals</title>
<main style="font: 16px/1.6 system-ui; margin: 20vh auto; max-width: 32em; padding: 0 1em">
<h1 style="font-size: 1.3em">PXChat Evals</h1><p lang="en">You can close this tab and return to the terminal.</p>
<p lang="ja">このタブを閉じて、ターミナルに戻ってください。</p></main>`;

function canOpenBrowser(): boolean {
  const { CI, BROWSER, DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME } = process.env;
  if (BROWSER) return true;
  return !CI && Boolean(process.platform !== 'linux' || DISPLAY || WAYLAND_DISPLAY || WSL_DISTRO_NAME);
}

/** Gets a personal key through the browser: the authorization code flow with PKCE, on a loopback port (RFC 8252). */
export async function logIn(cli: Cli, baseUrl: string, opensBrowser: boolean): Promise<CreatedKey> {
  const api = createClient({ baseUrl });
  const { provider } = await read(api.GET('/api/sign-in'));
  if (!provider) {
    throw blocked(
      `${baseUrl} has no OpenID Connect provider. Use an API key: "pxeval config init --url ${baseUrl}".`,
      `${baseUrl} には OpenID Connect プロバイダーがありません。API キーを使ってください: "pxeval config init --url ${baseUrl}"`,
    );
  }
  if (opensBrowser && !canOpenBrowser()) {
    throw blocked(
      'No browser can be opened here. Pass --no-browser to get the address, or use an API key with "pxeval config init".',
      'ここではブラウザーを開けません。--no-browser でアドレスを表示するか、"pxeval config init" で API キーを使ってください。',
    );
  }

  const [state, verifier] = [randomBytes(16).toString('base64url'), randomBytes(32).toString('base64url')];
  const code = await receiveCode(state, async (port) => {
    const challenge = hash('sha256', verifier, 'base64url');
    const query = new URLSearchParams({ port: String(port), state, challenge, name: `pxeval (${hostname()})` });
    // The public address, where the browser's session is.
    const page = new URL(`/evals/cli-login?${query.toString()}`, provider.url).href;
    cli.note(
      say(
        `Allow the login in a browser on this computer:\n${page}`,
        `このコンピューターのブラウザーでログインを許可してください:\n${page}`,
      ),
    );
    if (opensBrowser && /^https?:/.test(page)) await (await import('open')).default(page);
  });
  return read(api.POST('/api/cli-logins/key', { body: { code, verifier } }));
}

async function receiveCode(state: string, sendBrowser: (port: number) => Promise<void>): Promise<string> {
  const server = createServer();
  const answered = new Promise<string>((resolve, reject) => {
    const late = blocked(
      `The login was not allowed within ${WAIT_MINUTES} minutes.`,
      `${WAIT_MINUTES} 分以内にログインが許可されませんでした。`,
    );
    setTimeout(() => reject(late), WAIT_MINUTES * 60_000).unref();
    server.on('request', (request, response) => {
      const query = URL.parse(request.url ?? '', 'http://127.0.0.1')?.searchParams;
      // Any page can call a loopback port, but only ours knows the state.
      if (query?.get('state') !== state) return void response.writeHead(404).end();
      const code = query.get('code');
      response.writeHead(200, { 'content-type': 'text/html' }).end(LAST_PAGE, () => {
        if (code) resolve(code);
        else reject(blocked('The login was denied in the browser.', 'ブラウザーでログインが拒否されました。'));
      });
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    return (await Promise.all([answered, sendBrowser((server.address() as AddressInfo).port)]))[0];
  } finally {
    server.close().closeAllConnections();
  }
}
