import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';
import { Visitor } from './visitor';

/** A real OpenID provider on loopback. Whoever is in `account` signs in there without a form; `null` declines. */
export async function startIdentityProvider() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const jwk = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });
  const idp = {
    url,
    account: null,
    env: { PXCHAT_OIDC_ISSUER: url, PXCHAT_OIDC_CLIENT_ID: 'evals', PXCHAT_OIDC_CLIENT_SECRET: 'client-secret-5b7d' },

    /** Starts to answer, for a workspace at that address. */
    register(origin) {
      const provider = new Provider(url, {
        clients: [
          {
            client_id: idp.env.PXCHAT_OIDC_CLIENT_ID,
            client_secret: idp.env.PXCHAT_OIDC_CLIENT_SECRET,
            redirect_uris: [`${origin}/api/oidc/callback`],
          },
        ],
        jwks: { keys: [jwk] },
        cookies: { keys: ['cookie-key'] },
        pkce: { required: () => true },
        claims: { email: ['email', 'email_verified'], profile: ['name'] },
        features: { devInteractions: { enabled: false } },
        ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
        findAccount: (_, accountId) => ({ accountId, claims: () => idp.account }),
      });
      const answer = provider.callback();
      server.removeAllListeners('request').on('request', async (request, response) => {
        if (!request.url.startsWith('/interaction/')) return answer(request, response);
        if (!idp.account) return provider.interactionFinished(request, response, { error: 'access_denied' });
        const login = { accountId: idp.account.sub };
        const grant = new provider.Grant({ ...login, clientId: idp.env.PXCHAT_OIDC_CLIENT_ID });
        grant.addOIDCScope('openid email profile');
        return provider.interactionFinished(request, response, { login, consent: { grantId: await grant.save() } });
      });
    },

    /** Follows an authorization URL as a new browser would, and returns where the provider sends it in the end. */
    async authorize(location) {
      const browser = new Visitor(url);
      while (new URL(location, url).origin === url) location = (await browser.send('GET', location)).headers.location;
      return new URL(location);
    },

    close() {
      server.close().closeAllConnections();
    },
  };
  server.on('request', (_, response) => response.writeHead(503).end());
  return idp;
}
