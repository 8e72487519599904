import rateLimit from '@fastify/rate-limit';
import staticFiles from '@fastify/static';
import { type Logger, packagePath } from '@pxchat/config';
import { CHAT_LIMITS, Refusal, REFUSAL_STATUS, say } from '@pxchat/contracts';
import fastify, { type FastifyBaseLogger, type FastifyError, type FastifyInstance, type FastifyReply } from 'fastify';
import { forward, UNAVAILABLE } from './proxy';
import type { Settings } from './settings';
import { draftPage } from './workspace-link';

/** The time in which a request must arrive whole. The answer may take longer. */
const REQUEST_MS = 30_000;

const NOT_FOUND = new Refusal('not_found', say('There is nothing at this address.', 'このページは存在しません。'));
const TOO_MANY = new Refusal(
  'too_many',
  say('Too many messages. Wait a moment and try again.', '送信回数が多すぎます。少し待ってからお試しください。'),
);
const TOO_LARGE = new Refusal(
  'too_large',
  say(
    `A request holds at most ${CHAT_LIMITS.requestBytes / 1024} KB.`,
    `リクエストは ${CHAT_LIMITS.requestBytes / 1024} KB までです。`,
  ),
);
const UNREADABLE = new Refusal(
  'invalid',
  say('Send the conversation as application/json.', '会話は application/json で送信してください。'),
);

/** Whatever went wrong, the public reads one of this server's own sentences. */
function refuse(error: FastifyError | Refusal, _: unknown, reply: FastifyReply): void {
  const { code, text } = error instanceof Refusal ? error : refusalFor(error.statusCode ?? 500);
  const status = REFUSAL_STATUS[code];
  void reply.status(status).type('application/json').send({ detail: text.en, status, code, message: text });
}

function refusalFor(status: number): Refusal {
  if (status === 413) return TOO_LARGE;
  return status < 500 ? UNREADABLE : UNAVAILABLE;
}

function protectiveHeaders({ PXCHAT_CHAT_FRAME_ANCESTORS: hosts = "'none'" }: Settings): Record<string, string> {
  return {
    'content-security-policy': `default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors ${hosts}`,
    'x-content-type-options': 'nosniff',
    'referrer-policy': 'no-referrer',
    'cache-control': 'no-store',
  };
}

export async function createServer(settings: Settings, logger: Logger): Promise<FastifyInstance> {
  const server = fastify({
    // At `info`, Fastify would write two lines for every request.
    loggerInstance: logger.child({}, { level: 'warn' }) as FastifyBaseLogger,
    bodyLimit: CHAT_LIMITS.requestBytes,
    requestTimeout: REQUEST_MS,
    trustProxy: settings.PXCHAT_CHAT_TRUST_PROXY,
    forceCloseConnections: true,
    frameworkErrors: refuse,
  });
  const headers = protectiveHeaders(settings);
  server.addHook('onRequest', async (_, reply) => void reply.headers(headers));
  server.setErrorHandler(refuse);
  server.setNotFoundHandler((request, reply) => refuse(NOT_FOUND, request, reply));
  await server.register(rateLimit, { global: false, errorResponseBuilder: () => TOO_MANY });
  await server.register(staticFiles, {
    root: packagePath('dist', 'chat-ui'),
    cacheControl: false,
    suppressWarning: true,
    setHeaders(reply, path) {
      // The build puts a hash in the name of every file but the page.
      if (!path.endsWith('.html')) void reply.header('cache-control', 'public, max-age=31536000, immutable');
    },
  });

  const config = { rateLimit: { max: settings.PXCHAT_CHAT_RATE_LIMIT, timeWindow: '1 minute' } };
  server.post('/api/chat', { config }, (request, reply) => forward(settings, request, reply));
  server.get('/api/health', () => ({ ok: true }));
  server.get<{ Querystring: { workspace?: unknown } }>('/draft', (request, reply) => {
    const page = draftPage(settings, request.query.workspace);
    if (!page) throw NOT_FOUND;
    // The browser carries the conversation along in the fragment.
    return reply.redirect(page);
  });
  return server;
}
