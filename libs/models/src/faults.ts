import { type HttpResponse, ResponseTooLarge } from './http';

/** What went wrong in one attempt. The kind decides whether it is tried again, fails its case or halts the run. */
export interface Fault {
  kind: 'rejected' | 'unavailable' | 'timeout' | 'rate-limit' | 'forbidden' | 'auth' | 'quota';
  message: string;
  retryAfterMs?: number;
}

const MESSAGE_CHARS = 1000;
const SHORTEST_SECRET = 4;

// Providers report these under statuses that also mean other things: OpenAI and Gemini under 429, Anthropic under 400.
const QUOTA =
  /insufficient_quota|credit balance is too low|reached your specified API usage limits|"quotaId":\s*"\w*PerDay/;
const BAD_KEY = /"API_KEY_INVALID"/;
const RATE_LIMIT = /rate[_ ]limit|throttl/i;
const GEMINI_RETRY_DELAY = /"retryDelay":\s*"([\d.]+)s"/;

function kindOf(status: number, text: string): Fault['kind'] {
  if (status === 402 || QUOTA.test(text)) return 'quota';
  if (status === 401 || BAD_KEY.test(text)) return 'auth';
  if (status === 403) return 'forbidden';
  if (status === 429) return 'rate-limit';
  return status >= 500 || status === 408 || status === 409 ? 'unavailable' : 'rejected';
}

function retryAfterMs(headers: HttpResponse['headers'], text: string): number | undefined {
  const after = String(headers['retry-after']);
  return [
    Number(headers['retry-after-ms']),
    Number(after) * 1000,
    Date.parse(after) - Date.now(),
    Number(GEMINI_RETRY_DELAY.exec(text)?.[1]) * 1000,
  ].find((ms) => ms >= 0);
}

/** The provider's own sentence where the body is the usual JSON error, else the body. */
function explanation(text: string): string {
  try {
    const body = JSON.parse(text);
    const sentence: unknown = body.error?.message ?? body.error ?? body.message ?? body.detail;
    return typeof sentence === 'string' ? sentence : text;
  } catch {
    return text;
  }
}

/** Null for a successful status. */
export function responseFault({ status, headers, body }: HttpResponse): Fault | null {
  if (status < 300) return null;
  if (status < 400) {
    return { kind: 'rejected', message: `HTTP ${status}: a redirect to ${headers.location}, which is not followed` };
  }
  const text = body.toString();
  return {
    kind: kindOf(status, text),
    message: `HTTP ${status}: ${explanation(text)}`,
    retryAfterMs: retryAfterMs(headers, text),
  };
}

/** For an error that arrives inside a successful response, or a response that breaks off. */
export function streamFault(message: string): Fault {
  if (QUOTA.test(message)) return { kind: 'quota', message };
  return { kind: RATE_LIMIT.test(message) ? 'rate-limit' : 'unavailable', message };
}

/** For what `post` throws. */
export function transportFault(error: unknown): Fault {
  const { message, code } = error as NodeJS.ErrnoException;
  if (error instanceof ResponseTooLarge) return { kind: 'rejected', message };
  if (code === 'UND_ERR_INVALID_ARG' || code === 'ERR_INVALID_URL') {
    return { kind: 'rejected', message: `The request cannot be sent: ${message}` };
  }
  return { kind: 'unavailable', message: `The connection failed: ${message || code}` };
}

/** Also takes a key out as JSON or a URL would write it. */
export function withoutSecrets(text: string, secrets: string[], shortest = SHORTEST_SECRET): string {
  return secrets
    .filter((secret) => secret.length >= shortest)
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret)])
    .reduce((rest, secret) => rest.replaceAll(secret, '[key]'), text);
}

/** A message that is fit to store and show. Keys go first, so that the cut cannot leave half of one. */
export function presentable(message: string, secrets: string[]): string {
  const text = withoutSecrets(message, secrets).trim();
  return (text.length > MESSAGE_CHARS ? `${text.slice(0, MESSAGE_CHARS)}…` : text).toWellFormed();
}
