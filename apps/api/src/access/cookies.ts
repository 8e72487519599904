import type { CookieSerializeOptions } from '@fastify/cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { publicOrigin } from './site';

/** A cookie that scripts cannot read, and that over TLS no other host or plain connection can read or set. */
export class Cookie {
  constructor(
    private readonly purpose: string,
    private readonly sameSite: 'strict' | 'lax',
    readonly lifetimeMs: number,
  ) {}

  read(request: FastifyRequest): string | undefined {
    return request.cookies[this.form(request).name];
  }

  set(reply: FastifyReply, value: string): void {
    const { name, options } = this.form(reply.request);
    void reply.setCookie(name, value, { ...options, maxAge: this.lifetimeMs / 1000 });
  }

  clear(reply: FastifyReply): void {
    const { name, options } = this.form(reply.request);
    void reply.clearCookie(name, options);
  }

  private form(request: FastifyRequest): { name: string; options: CookieSerializeOptions } {
    const { protocol, port } = new URL(publicOrigin(request));
    const secure = protocol === 'https:';
    // Cookies ignore ports, so each server on a machine has a name of its own.
    const name = `${secure ? '__Host-' : ''}pxchat_${this.purpose}${port && `_${port}`}`;
    return { name, options: { path: '/', httpOnly: true, sameSite: this.sameSite, secure } };
  }
}
