import { randomUUID } from 'node:crypto';
import type { Logger } from '@pxchat/config';
import type { FastifyInstance, FastifyRequest } from 'fastify';

/** Asked for all day by machines. */
const PROBES = ['/api/health', '/api/metrics'];
/** What nginx logs when the client leaves before any answer. */
const CLIENT_LEFT = 499;

/** No address, header or body is in it, since those can hold a token or a person's text. */
export interface Served {
  requestId: string;
  method: string;
  /** The route's pattern, of which there are few, whatever clients ask for. */
  route: string;
  status: number;
  ms: number;
  userId?: string;
  credentialId?: string;
  runId?: string;
}

/** Reports each request to the API once it has ended, also one that was refused or cut off. */
export function watchRequests(server: FastifyInstance, report: (served: Served) => void): void {
  server.addHook('onRequest', async (request, reply) => {
    const route = request.routeOptions.url;
    if (!route?.startsWith('/api')) return;
    const [requestId, startedAt] = [randomUUID(), performance.now()];
    void reply.header('x-request-id', requestId);
    reply.raw.once('close', () => {
      const status = reply.raw.headersSent ? reply.statusCode : CLIENT_LEFT;
      const ms = Number((performance.now() - startedAt).toFixed(1));
      const { userId, credentialId } = request.caller ?? {};
      report({
        requestId,
        method: request.method,
        route,
        status,
        ms,
        userId,
        credentialId,
        runId: runIdOf(request),
      });
    });
  });
}

export function logRequest(logger: Logger, served: Served): void {
  logger[PROBES.includes(served.route) && served.status === 200 ? 'debug' : 'info'](served, 'Request');
}

function runIdOf({ routeOptions, params }: FastifyRequest): string | undefined {
  const name = /\/runs\/:(\w+)/.exec(routeOptions.url ?? '')?.[1] ?? '';
  return /^[\da-f-]{8,36}$/.exec((params as Record<string, string>)[name] ?? '')?.[0];
}
