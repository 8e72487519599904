import { randomUUID } from 'node:crypto';
import { emptyTurn, type HttpSetup, type OpenAiSetup, say, type Turn, type Variant } from '@pxchat/contracts';
import {
  type Attempt,
  type CallControl,
  callEndpoint,
  Halt,
  limiterFor,
  PING_PROMPT,
  post,
  readinessOf,
  responseFault,
  transportFault,
  withoutSecrets,
} from '@pxchat/models';
import { once } from 'es-toolkit';
import { withoutReasoning } from '../filter/reasoning';
import { concludeTurn } from '../turn';
import type { Agent, Environment, Question } from '../types';
import type { Reply, ReplyPaths } from './reply';
import { fillRequest, variablesOf } from './template';

const MAX_RESPONSE_BYTES = 16 * 2 ** 20;
/** A shorter one is a placeholder such as "none", which an answer may hold as an ordinary word. */
const SHORTEST_REAL_KEY = 12;

const loadReader = once(() => import('./reply'));

/** Asks without streaming, which every such service can do, and also reads a stream that comes all the same. */
function asHttp({ baseUrl, model, apiKeyEnv }: OpenAiSetup['openai']): HttpSetup['http'] & ReplyPaths {
  return {
    url: `${baseUrl.replace(/\/$/, '')}/chat/completions`,
    headers: apiKeyEnv ? { authorization: `Bearer \${${apiKeyEnv}}` } : {},
    body: { model, messages: '{{conversation}}' },
    answer: "$.choices[0]['message','delta'].content",
    toolCalls: '$.choices[0].message.tool_calls',
    usage: '$.usage',
    finishReason: '$.choices[0].finish_reason',
  };
}

function keysFor(name: string, http: HttpSetup['http'], env: Environment): Map<string, string> {
  const { allowed, refused } = variablesOf(http);
  const missing = allowed.filter((variable) => !env[variable]?.trim()).join(', ');
  if (refused.length > 0) {
    const message = say(
      `"${name}" uses ${refused.join(', ')}, but a setup can read only variables whose names end in _API_KEY.`,
      `「${name}」は ${refused.join(', ')} を参照していますが、使えるのは名前が _API_KEY で終わる環境変数だけです。`,
    );
    throw new Halt({ code: 'auth', message });
  }
  if (missing) {
    const message = say(
      `"${name}" needs ${missing}. Set it in the environment or in .env, and restart the server.`,
      `「${name}」には ${missing} が必要です。環境変数か .env に設定して、サーバーを再起動してください。`,
    );
    throw new Halt({ code: 'auth', message });
  }
  return new Map(allowed.map((variable) => [variable, env[variable]?.trim() ?? '']));
}

function pingQuestion(): Question {
  return { prompt: PING_PROMPT, history: [], conversationId: randomUUID() };
}

/** The team's own service. Its cost is unknown here. */
export function externalAgent({ id, name }: Variant['agent'], setup: HttpSetup | OpenAiSetup, env: Environment): Agent {
  const http = 'http' in setup ? setup.http : asHttp(setup.openai);
  const limiter = limiterFor(`${id} ${http.url}`, null);
  const throttle = limiterFor(http.url, null);

  async function ask(question: Question, control: CallControl, probe = false): Promise<Turn> {
    const keys = keysFor(name, http, env);
    const secrets = [...keys.values()];
    const { readReply } = await loadReader();
    let reply: Reply | undefined;

    const send = async (asked: Question, signal: AbortSignal): ReturnType<Attempt> => {
      try {
        const response = await post({ ...fillRequest(http, asked, keys), maxBytes: MAX_RESPONSE_BYTES }, signal);
        // A service that echoes its request would put the key into a stored answer.
        const body = Buffer.from(withoutSecrets(response.body.toString(), secrets, SHORTEST_REAL_KEY));
        const read = responseFault(response) ?? readReply({ ...response, body }, http);
        if ('kind' in read) return read;
        if (asked === question) reply = read;
        return null;
      } catch (error) {
        return transportFault(error);
      }
    };
    const { failure, ms } = await callEndpoint(
      { name, limiter, throttle, timeoutMs: probe ? undefined : setup.timeoutMs, secrets },
      {
        attempt: (signal) => send(question, signal),
        ping: (signal) => send(pingQuestion(), signal),
        budgetMs: setup.timeoutMs,
        probe,
      },
      control,
    );

    // The service's own users see what it sends, so a leak in that must reach the graders. Only a model server's
    // reasoning tags are part of its protocol.
    const shown = (sent: string): string => ('openai' in setup ? withoutReasoning(sent) : sent).trim();
    const { text = '', ...parts } = reply ?? {};
    const empty = emptyTurn();
    const turn = { ...empty, ...parts, timing: { ...empty.timing, totalMs: ms, modelMs: ms } };
    return probe ? { ...turn, failure } : concludeTurn(turn, text, failure, shown);
  }

  return {
    answer: (question, control) => ask(question, control),
    probe: (signal) => readinessOf(name, ask(pingQuestion(), { signal }, true)),
  };
}
