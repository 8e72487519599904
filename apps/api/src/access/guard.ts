import { isIP } from 'node:net';
import cookies from '@fastify/cookie';
import { Refusal, Role, say } from '@pxchat/contracts';
import type { CredentialRow, Store } from '@pxchat/store';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Caller } from '../http/endpoint';

export function atLeast(role: Role, needed: Role): boolean {
  return Role.options.indexOf(role) >= Role.options.indexOf(needed);
}

/** Cookies ignore ports, so each server on a machine has a name of its own. */
export function sessionCookie(request: FastifyRequest): string {
  return `pxchat_session_${request.port ?? ''}`;
}

export function bearerToken(request: FastifyRequest): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
}

/** The address at which people reach this server. */
export function publicOrigin(request: FastifyRequest): string {
  return new URL(process.env.PXCHAT_PUBLIC_URL || `http://${request.host}`).origin;
}

/** Checks every request's host and credential before its body is read. */
export async function guardRoutes(server: FastifyInstance, store: Store): Promise<void> {
  const { PXCHAT_PUBLIC_URL, PXCHAT_ALLOWED_HOSTS = '' } = process.env;
  const named = [...PXCHAT_ALLOWED_HOSTS.split(','), PXCHAT_PUBLIC_URL ? new URL(PXCHAT_PUBLIC_URL).hostname : ''];
  const hosts = new Set(['localhost', ...named.map((host) => host.trim().toLowerCase()).filter(Boolean)]);

  await server.register(cookies);
  server.addHook('onRequest', async (request) => {
    refuseForeignHost(request, hosts);
    const { url, config } = request.routeOptions;
    if (!url?.startsWith('/api')) return;
    const { access } = config;
    if (!access) throw new Error(`${url} does not say who may call it`);
    if (!bearerToken(request)) refuseOtherSite(request);
    if (access.role === 'public') return;
    const caller = await identify(request, store);
    if (caller && atLeast(caller.role, access.role)) request.caller = caller;
    else if (!access.admits?.(request)) throw caller ? needsRole(access.role, caller.role) : needsCredential();
  });
}

/** A credential never does more than its person may do today. */
export async function callerOf(store: Store, { id, userId, role, scope }: CredentialRow): Promise<Caller> {
  const user = await store.users.get(userId);
  return {
    credentialId: id,
    userId,
    name: user.name,
    role: atLeast(user.role, role) ? role : user.role,
    keyScope: scope,
  };
}

async function identify(request: FastifyRequest, store: Store): Promise<Caller | null> {
  const bearer = bearerToken(request);
  const token = bearer ?? request.cookies[sessionCookie(request)];
  const credential = token ? await store.credentials.verify(token) : null;
  return credential?.kind === (bearer ? 'key' : 'session') ? callerOf(store, credential) : null;
}

/** A name that someone else controls can be pointed at this machine; an IP address cannot. */
function refuseForeignHost({ hostname }: FastifyRequest, hosts: Set<string>): void {
  if (hosts.has(hostname.toLowerCase()) || isIP(hostname.replace(/^\[|\]$/g, ''))) return;
  throw new Refusal(
    'forbidden',
    say(
      'This server does not answer to that host name. Add it to PXCHAT_ALLOWED_HOSTS, or set PXCHAT_PUBLIC_URL.',
      'このホスト名は許可されていません。PXCHAT_ALLOWED_HOSTS に追加するか、PXCHAT_PUBLIC_URL を設定してください。',
    ),
  );
}

/** A browser sends its cookies with any page's request, but also says which page is asking. */
function refuseOtherSite(request: FastifyRequest): void {
  const { origin } = request.headers;
  if (origin === undefined || origin === publicOrigin(request) || URL.parse(origin)?.host === request.host) return;
  throw new Refusal(
    'forbidden',
    say('Another site cannot call this server.', '他のサイトからこのサーバーを呼び出すことはできません。'),
  );
}

export function needsRole(needed: Role, held: Role): Refusal {
  return new Refusal(
    'forbidden',
    say(
      `This needs the role ${needed}, and you have ${held}.`,
      `この操作には ${needed} の権限が必要です（現在の権限: ${held}）。`,
    ),
  );
}

function needsCredential(): Refusal {
  return new Refusal(
    'unauthenticated',
    say(
      'Sign in, or send a valid API key as "Authorization: Bearer KEY".',
      'サインインするか、有効な API キーを「Authorization: Bearer KEY」で送信してください。',
    ),
  );
}
