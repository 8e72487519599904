import { sep } from 'node:path';
import staticFiles from '@fastify/static';
import { packagePath } from '@pxchat/config';
import type { FastifyInstance } from 'fastify';

const PAGES = ['/', '/evals', '/evals/*', '/internals/*'];

/** The pages may load and call nothing but this server, whatever an answer's text asks for. */
const POLICY = [
  "default-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join('; ');

/** Serves the built UI, and gives every answer its protective headers. */
export async function servePages(server: FastifyInstance): Promise<void> {
  server.addHook('onRequest', async (_, reply) => {
    void reply.headers({
      'content-security-policy': POLICY,
      'x-content-type-options': 'nosniff',
      'referrer-policy': 'same-origin',
      'cache-control': 'no-store',
    });
  });
  await server.register(staticFiles, {
    root: packagePath('dist', 'ui'),
    index: false,
    cacheControl: false,
    suppressWarning: true,
    setHeaders(reply, path) {
      // The build puts a hash of each asset in its name.
      if (path.includes(`${sep}assets${sep}`))
        void reply.header('cache-control', 'public, max-age=31536000, immutable');
    },
  });
  for (const page of PAGES) server.get(page, (_, reply) => reply.sendFile('index.html'));
}
