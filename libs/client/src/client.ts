import { type ErrorBody, say } from '@pxchat/contracts';
import createFetchClient, { type Client } from 'openapi-fetch';
import type { paths } from './schema.generated';

export type ApiClient = Client<paths>;

/** The server's refusal. */
export class ApiError extends Error {
  override readonly name = 'ApiError';

  constructor(readonly body: ErrorBody) {
    super(body.detail);
  }
}

/** A client of the REST API that throws `ApiError` for a refusal. Without a token it relies on the browser's cookie. */
export function createClient({ baseUrl, token }: { baseUrl: string; token?: string }): ApiClient {
  const client = createFetchClient<paths>({ baseUrl, headers: token ? { authorization: `Bearer ${token}` } : {} });
  client.use({
    async onResponse({ response }) {
      if (response.ok) return;
      const { status } = response;
      const body = (await response.json().catch(() => null)) as Partial<ErrorBody> | null;
      if (body?.problems) throw new ApiError(body as ErrorBody);
      // A proxy in front of the server answers in its own words.
      const message = say(`The server answered with HTTP ${status}.`, `サーバーが HTTP ${status} を返しました。`);
      throw new ApiError({ detail: message.en, status, code: 'unavailable', message, problems: [] });
    },
  });
  return client;
}

/** The body of a reply. The client has already thrown for a refusal. */
export async function read<Body>(request: Promise<{ data?: Body }>): Promise<Body> {
  return (await request).data as Body;
}

/** The options of a request whose body is a file. OpenAPI has no type for bytes but `string`. */
export function upload(file: Blob | Uint8Array): {
  body: string;
  bodySerializer(): unknown;
  headers: Record<string, string>;
} {
  return { body: '', bodySerializer: () => file, headers: { 'content-type': 'application/octet-stream' } };
}
