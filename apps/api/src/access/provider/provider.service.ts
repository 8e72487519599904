import { Injectable } from '@nestjs/common';
import { type Redirect, Refusal, say, type SignInError, type SignInOptions } from '@pxchat/contracts';
import { Workspace } from '@pxchat/runs';
import { now } from '@pxchat/store';
import { attempt as tryTo } from 'es-toolkit';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Context } from '../../context';
import { Cookie } from '../cookies';
import { fromNow, LIFETIMES } from '../lifetimes';
import { asPerson, SessionsService } from '../sessions.service';
import { publicOrigin } from '../site';
import { admit } from './admission';
import type { Attempt, Protocol } from './protocol';
import { type ProviderSettings, readProviderSettings } from './settings';

/** Sealed, so that any API process can finish what another began, and a stranger makes the server store nothing. */
const PENDING = new Cookie('sign_in', 'lax', LIFETIMES.providerSignIn);
const OWN_PAGE = /^\/(evals|internals)([/?][!-~]*)?$/;

interface Pending extends Attempt {
  returnTo: string;
  expiresAt: string;
}

/** Sign-in through the team's OpenID Connect provider. */
@Injectable()
export class ProviderService {
  private readonly settings = readProviderSettings(process.env);
  private protocol: Protocol | undefined;

  constructor(
    private readonly context: Context,
    private readonly workspace: Workspace,
    private readonly sessions: SessionsService,
  ) {}

  options(request: FastifyRequest): SignInOptions {
    return { provider: this.settings && { name: this.settings.name, url: `${publicOrigin(request)}/api/oidc/start` } };
  }

  start(page: string, reply: FastifyReply): Promise<Redirect> {
    return this.redirect(reply, async (protocol) => {
      const { url, attempt } = await protocol.begin(`${publicOrigin(reply.request)}/api/oidc/callback`);
      const returnTo = OWN_PAGE.test(page) ? page : '/evals';
      const pending: Pending = { ...attempt, returnTo, expiresAt: fromNow(PENDING.lifetimeMs) };
      PENDING.set(reply, this.workspace.secrets.seal(JSON.stringify(pending)));
      return url;
    });
  }

  finish(reply: FastifyReply): Promise<Redirect> {
    const { store, secrets } = this.workspace;
    return this.redirect(reply, async (protocol, settings) => {
      const callback = new URL(`${publicOrigin(reply.request)}/api/oidc/callback`);
      callback.search = new URL(reply.request.url, callback).search;
      const [, pending] = tryTo(() => JSON.parse(secrets.open(PENDING.read(reply.request) ?? '')) as Pending);
      if (pending?.state !== callback.searchParams.get('state') || pending.expiresAt < now()) return failure('expired');
      PENDING.clear(reply);
      if (callback.searchParams.get('error') === 'access_denied') return failure('denied');

      const account = await protocol.finish(callback, pending);
      return store.transaction('access', async () => {
        const person = await admit(store, settings, account);
        if (typeof person === 'string') return failure(person);
        await this.sessions.open(asPerson(person.id), reply);
        return pending.returnTo;
      });
    });
  }

  /** A person is watching these routes in a browser, so a failure leads to the sign-in page. */
  private async redirect(
    reply: FastifyReply,
    step: (protocol: Protocol, settings: ProviderSettings) => Promise<string>,
  ): Promise<Redirect> {
    const { settings } = this;
    if (!settings) {
      throw new Refusal(
        'not_found',
        say(
          'This server has no OpenID Connect provider. An admin sets one with PXCHAT_OIDC_ISSUER.',
          'このサーバーには OpenID Connect プロバイダーが設定されていません。管理者が PXCHAT_OIDC_ISSUER で設定します。',
        ),
      );
    }
    this.protocol ??= new (await import('./protocol')).Protocol(settings);
    const location = await step(this.protocol, settings).catch((error: unknown) => {
      this.context.logger.warn({ cause: causeOf(error) }, 'A sign-in through the provider failed');
      return failure('provider');
    });
    void reply.header('location', location);
    return { location };
  }
}

function failure(reason: SignInError): string {
  return `/evals/sign-in?error=${reason}`;
}

/** Only the words, since the library's errors also carry the provider's tokens. */
function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return '';
  const oauth = error as { error?: string; error_description?: string };
  return [error.message, oauth.error, oauth.error_description, causeOf(error.cause)].filter(Boolean).join(': ');
}
