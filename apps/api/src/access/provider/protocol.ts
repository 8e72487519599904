import * as openid from 'openid-client';
import type { Account } from './admission';
import type { ProviderSettings } from './settings';

const TIMEOUT_S = 10;

/** The secrets that tie the provider's answer to the browser that asked. */
export interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
}

/** The authorization code flow, with PKCE. The provider's tokens are used once and not kept. */
export class Protocol {
  private configuration: openid.Configuration | undefined;

  constructor(private readonly settings: ProviderSettings) {}

  async begin(redirectUri: string): Promise<{ url: string; attempt: Attempt }> {
    const [state, nonce, verifier] = [openid.randomState(), openid.randomNonce(), openid.randomPKCECodeVerifier()];
    const url = openid.buildAuthorizationUrl(await this.discover(), {
      redirect_uri: redirectUri,
      scope: 'openid email profile',
      code_challenge: await openid.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
      state,
      nonce,
    });
    return { url: url.href, attempt: { state, nonce, verifier } };
  }

  async finish(callback: URL, { state, nonce, verifier }: Attempt): Promise<Account> {
    const configuration = await this.discover();
    const tokens = await openid.authorizationCodeGrant(configuration, callback, {
      expectedState: state,
      expectedNonce: nonce,
      pkceCodeVerifier: verifier,
    });
    // With an expected nonce, the library has refused an answer without an ID token.
    const claims = tokens.claims() as openid.IDToken;
    const isComplete = claims.email !== undefined && claims.email_verified !== undefined;
    if (isComplete || !configuration.serverMetadata().userinfo_endpoint) return claims;
    const profile = await openid.fetchUserInfo(configuration, tokens.access_token, claims.sub);
    // An address and the word that it is verified must come from the same place.
    return profile.email ? { name: claims.name, ...profile, iss: claims.iss } : claims;
  }

  /** On first use, so that a provider that is down keeps neither the server nor API keys from working. */
  private async discover(): Promise<openid.Configuration> {
    const { issuer, clientId, clientSecret, clientAuth } = this.settings;
    const withSecret = clientAuth === 'basic' ? openid.ClientSecretBasic : openid.ClientSecretPost;
    this.configuration ??= await openid.discovery(
      issuer,
      clientId,
      undefined,
      clientSecret ? withSecret(clientSecret) : openid.None(),
      { timeout: TIMEOUT_S, execute: issuer.protocol === 'http:' ? [openid.allowInsecureRequests] : [] },
    );
    return this.configuration;
  }
}
