import { isDeepStrictEqual } from 'node:util';
import {
  ApiKeyVariable,
  type HttpSetup,
  isPiSetup,
  kindOf,
  type OpenAiSetup,
  type Problem,
  Refusal,
  say,
  type Setup,
} from '@pxchat/contracts';
import { flattenObject } from 'es-toolkit';

type External = HttpSetup | OpenAiSetup;

/** `{{placeholder}}` or `${VARIABLE}`. */
export const SLOT = /(\{\{ ?\w+ ?\}\}|\$\{\w+\})/;
const PLACEHOLDERS = ['prompt', 'messages', 'conversation', 'conversationId'];
const SECRET_FIELD = /(^|[._-])(api[_-]?key|(access|auth)?[_-]?token|secret|password)$/i;
const SECRET_PARAMETER = /^(key|code|sig|signature|subscription-key)$/i;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

export function addressOf(setup: External): { path: string; url: URL } {
  return 'http' in setup
    ? { path: 'http.url', url: new URL(setup.http.url) }
    : { path: 'openai.baseUrl', url: new URL(setup.openai.baseUrl) };
}

function namesIn(value: unknown, pattern: RegExp): string[] {
  return [...new Set(Array.from(JSON.stringify(value ?? null).matchAll(pattern), ([, name = '']) => name))];
}

export function variablesOf(setup: Setup): string[] {
  if (isPiSetup(setup)) return [];
  const key = 'openai' in setup ? setup.openai.apiKeyEnv : undefined;
  return [...(key ? [key] : []), ...namesIn(setup, /\$\{(\w+)\}/g)];
}

function isLiteral(value: unknown): boolean {
  return typeof value === 'string' && value !== '' && !SLOT.test(value);
}

/** Where a credential is written out in a part that every viewer, manifest and baseline file shows. */
function exposedSecrets(setup: External): string[] {
  const { path, url } = addressOf(setup);
  const inQuery = [...url.searchParams].some(
    ([name, value]) => (SECRET_FIELD.test(name) || SECRET_PARAMETER.test(name)) && isLiteral(value),
  );
  const fields = 'http' in setup ? Object.entries(flattenObject({ http: { body: setup.http.body } })) : [];
  return [
    ...(url.username || url.password || inQuery ? [path] : []),
    ...fields.filter(([name, value]) => SECRET_FIELD.test(name) && isLiteral(value)).map(([name]) => name),
  ];
}

/** What no version of an external agent may hold, not even on a branch. */
export function unsafeRequest(setup: Setup): Problem[] {
  if (isPiSetup(setup)) return [];
  const { path, url } = addressOf(setup);
  const problems = exposedSecrets(setup).map((where) => ({
    path: where,
    message: say(
      'Every viewer could read this credential. Put it in a header, or write ${NAME_API_KEY} and set that variable on the server.',
      'この認証情報はすべての閲覧者に見えてしまいます。ヘッダーに入れるか、${NAME_API_KEY} と書いてサーバーの環境変数に設定してください。',
    ),
  }));
  if (url.host.includes('{')) {
    const message = say('Write the host out: it cannot be filled in.', 'ホスト名には差し込みを使えません。');
    problems.push({ path, message });
  }
  for (const variable of variablesOf(setup).filter((name) => !ApiKeyVariable.safeParse(name).success)) {
    const message = say(
      `\${${variable}} cannot be read: a setup reads only variables whose names end in _API_KEY.`,
      `\${${variable}} は参照できません。使えるのは名前が _API_KEY で終わる環境変数だけです。`,
    );
    problems.push({ path: kindOf(setup), message });
  }
  for (const [name, value] of Object.entries('http' in setup ? setup.http.headers : {})) {
    if (HEADER_NAME.test(name) && /^[\t -~]*$/.test(value)) continue;
    const message = say(
      'A header is one line of ASCII, with no spaces in its name.',
      'ヘッダーは 1 行の ASCII 文字で書き、名前に空白を入れないでください。',
    );
    problems.push({ path: `http.headers.${name}`, message });
  }
  return problems;
}

/** Requests that can be sent, but hardly as their author meant. */
export function doubtfulRequest({ http: { url, headers, body } }: HttpSetup): Problem[] {
  const used = namesIn([url, headers, body], /\{\{ ?(\w+) ?\}\}/g);
  const messages = used
    .filter((name) => !PLACEHOLDERS.includes(name))
    .map((name) =>
      say(
        `{{${name}}} is sent as it stands. The placeholders are ${PLACEHOLDERS.join(', ')}.`,
        `{{${name}}} はそのまま送信されます。差し込めるのは ${PLACEHOLDERS.join('、')} です。`,
      ),
    );
  if (!used.includes('prompt') && !used.includes('conversation')) {
    messages.push(
      say(
        'The request never holds the question. Add {{prompt}}.',
        'リクエストに質問が含まれません。{{prompt}} を追加してください。',
      ),
    );
  }
  return messages.map((message) => ({ path: 'http.body', message }));
}

/** Where requests go and which keys go with them. A key in the body counts with the whole body: moved, it could be echoed. */
function reachOf(setup: Setup): unknown {
  if (isPiSetup(setup)) return null;
  if ('openai' in setup) return [setup.openai.baseUrl, setup.openai.apiKeyEnv, variablesOf(setup)];
  const { url, headers, body, ...paths } = setup.http;
  return [url, headers, JSON.stringify(body).includes('${') ? [body, paths] : null];
}

/** Only an admin decides where the server sends requests and keys. Others keep to what `approved` setups do. */
export function refuseNewReach(setup: Setup, approved: Setup[]): void {
  if (isPiSetup(setup) || approved.some((known) => isDeepStrictEqual(reachOf(known), reachOf(setup)))) return;
  throw new Refusal(
    'forbidden',
    say(
      'Only an admin can set an external agent’s address, headers and keys, or change a request whose body holds a key.',
      '外部エージェントの接続先・ヘッダー・キーの設定と、本文にキーを含むリクエストの変更は、admin だけが行えます。',
    ),
  );
}
