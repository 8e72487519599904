import cookies from '@fastify/cookie';
import { atLeast } from '@pxchat/contracts';
import type { CredentialRow, Store } from '@pxchat/store';
import { noop } from 'es-toolkit';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Caller } from '../http/endpoint';
import { callerOf, needsCredential, requireRole } from './callers';
import { Cookie } from './cookies';
import { fromNow, LIFETIMES } from './lifetimes';
import { allowedHosts, refuseForeignHost, refuseOtherSite } from './site';

const RECHECK_MS = 1000;
const USE_PRECISION_MS = 60 * 60 * 1000;

export const SESSION_COOKIE = new Cookie('session', 'strict', LIFETIMES.session);

export function bearerToken(request: FastifyRequest): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
}

/** Checks every request's host and credential before its body is read. */
export async function guardRoutes(server: FastifyInstance, store: Store): Promise<void> {
  const hosts = allowedHosts();
  await server.register(cookies);
  server.addHook('onRequest', async (request, reply) => {
    refuseForeignHost(request, hosts);
    const { url, config } = request.routeOptions;
    if (!url?.startsWith('/api')) return;
    const { access } = config;
    if (!access) throw new Error(`${url} does not say who may call it`);
    if (access.role === 'public') {
      // The identity provider sends the browser back with a GET.
      if (request.method !== 'GET') refuseOtherSite(request);
      return;
    }
    if (!bearerToken(request)) refuseOtherSite(request);
    const caller = await identify(request, store);
    if (!(caller && atLeast(caller.role, access.role)) && access.admits?.(request)) return;
    if (!caller) throw needsCredential();
    request.caller = caller;
    requireRole(caller, access.role);
    cutWhenRevoked(reply, store, caller);
  });
}

async function identify(request: FastifyRequest, store: Store): Promise<Caller | null> {
  const bearer = bearerToken(request);
  const token = bearer ?? SESSION_COOKIE.read(request);
  const credential = token ? await store.credentials.verify(token) : null;
  if (credential?.kind !== (bearer ? 'key' : 'session')) return null;
  noteUse(store, credential);
  return callerOf(store, credential);
}

/** Neither waited for nor allowed to fail, so that reading goes on while the store is busy or full. */
function noteUse(store: Store, { id, lastUsedAt }: CredentialRow): void {
  if (!lastUsedAt || lastUsedAt < fromNow(-USE_PRECISION_MS)) store.credentials.markUsed(id).catch(noop);
}

/** Live events and long downloads end with their credential, whichever process revoked it. */
function cutWhenRevoked({ raw }: FastifyReply, store: Store, { credentialId: id }: Caller): void {
  if (raw.destroyed) return;
  const check = async (): Promise<void> => {
    if (raw.headersSent && !(await store.credentials.live({ id }))) raw.destroy();
  };
  const timer = setInterval(() => void check().catch(noop), RECHECK_MS);
  raw.once('close', () => clearInterval(timer));
}
