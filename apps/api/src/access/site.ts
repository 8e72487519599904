import { isIP } from 'node:net';
import { Refusal, say } from '@pxchat/contracts';
import type { FastifyRequest } from 'fastify';

function publicUrl(): URL | null {
  const { PXCHAT_PUBLIC_URL } = process.env;
  if (!PXCHAT_PUBLIC_URL) return null;
  const url = URL.parse(PXCHAT_PUBLIC_URL);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url;
  throw new Error(
    'PXCHAT_PUBLIC_URL must be an http or https address with no path, such as https://evals.example.com.',
  );
}

/** The address at which people reach this server. `X-Forwarded-*` headers are never read, since anyone can send them. */
export function publicOrigin(request: FastifyRequest): string {
  return (publicUrl() ?? new URL(`http://${request.host}`)).origin;
}

export function allowedHosts(): Set<string> {
  const names = ['localhost', publicUrl()?.hostname ?? '', ...(process.env.PXCHAT_ALLOWED_HOSTS ?? '').split(',')];
  return new Set(names.map((name) => name.trim().toLowerCase()).filter(Boolean));
}

/** A name that someone else controls can be pointed at this machine; an IP address cannot. */
export function refuseForeignHost({ host }: FastifyRequest, hosts: Set<string>): void {
  const name = URL.parse(`http://${host}`)?.hostname ?? '';
  if (hosts.has(name) || isIP(name.replace(/^\[|\]$/g, ''))) return;
  throw new Refusal(
    'forbidden',
    say(
      'This server does not answer to that host name. Add it to PXCHAT_ALLOWED_HOSTS, or set PXCHAT_PUBLIC_URL.',
      'このホスト名は許可されていません。PXCHAT_ALLOWED_HOSTS に追加するか、PXCHAT_PUBLIC_URL を設定してください。',
    ),
  );
}

/**
 * `SameSite` lets a cookie go along from another port or subdomain, but the browser also says which page is asking:
 * in `Sec-Fetch-Site` over TLS and on loopback, and in `Origin` whenever the request could change or read anything.
 */
export function refuseOtherSite(request: FastifyRequest): void {
  const { origin, 'sec-fetch-site': site } = request.headers;
  const isOurs = origin === undefined || origin === publicOrigin(request) || URL.parse(origin)?.host === request.host;
  if (isOurs && site !== 'cross-site' && site !== 'same-site') return;
  throw new Refusal(
    'forbidden',
    say(
      'Another site cannot call this server. Behind a proxy, set PXCHAT_PUBLIC_URL to the address that people open.',
      '他のサイトからこのサーバーを呼び出すことはできません。プロキシ経由の場合は、PXCHAT_PUBLIC_URL に利用者が開くアドレスを設定してください。',
    ),
  );
}
