import { request, type IncomingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';

export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
}

/** HTTP as a browser speaks it: with cookies, no key, and headers such as `Host` that `fetch` would not send. */
export class Visitor {
  readonly cookies = new Map<string, string>();

  constructor(
    readonly url: string,
    private readonly headers: Record<string, string> = {},
  ) {}

  send(method: string, path: string, body?: object | string, headers: Record<string, string> = {}): Promise<Reply> {
    const cookie = [...this.cookies].map((pair) => pair.join('=')).join('; ');
    const payload = typeof body === 'object' ? JSON.stringify(body) : body;
    const framing = payload && { 'content-type': 'application/json', 'content-length': Buffer.byteLength(payload) };
    const options = { method, headers: { cookie, ...framing, ...this.headers, ...headers } };
    return new Promise((resolve, reject) => {
      request(new URL(path, this.url), options, (response) => {
        for (const line of response.headers['set-cookie'] ?? []) {
          const [, name = '', value] = /^([^=]+)=([^;]*)/.exec(line) ?? [];
          if (value) this.cookies.set(name, value);
          else this.cookies.delete(name);
        }
        text(response).then(
          (text) => resolve({ status: response.statusCode ?? 0, headers: response.headers, text }),
          reject,
        );
      })
        .on('error', reject)
        .end(payload);
    });
  }

  /** Takes an API key or a whole sign-in link. */
  signIn(keyOrLink: string): Promise<Reply> {
    return this.send('POST', '/api/session', { token: keyOrLink.split('#').at(-1) });
  }

  /** null while signed out. */
  async identity(): Promise<unknown> {
    const reply = await this.send('GET', '/api/me');
    return reply.status === 401 ? null : JSON.parse(reply.text);
  }
}

export async function signedIn(url: string, keyOrLink: string): Promise<Visitor> {
  const visitor = new Visitor(url);
  const reply = await visitor.signIn(keyOrLink);
  if (reply.status !== 200) throw new Error(reply.text);
  return visitor;
}
