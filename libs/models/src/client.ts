import { type FrozenModel, OFFLINE, type Tokens } from '@pxchat/contracts';
import type { CallControl, ModelClient, ModelReply, ModelRequest } from './call';
import { type Attempt, callEndpoint, type Endpoint } from './endpoint';
import { limiterFor } from './limiter';
import { assistantMessage } from './messages';
import { offlineClient } from './offline';
import { type PiReply, type RemoteModel, sendThroughPi } from './pi-request';
import { PING } from './probe';
import { addTokens, costOf, NO_TOKENS } from './usage';

const CUT_BY_LIMIT = { message: 'The reply was cut off at the model’s token limit', transient: false };

export function endpointOf(model: FrozenModel, apiKey: string | undefined): Endpoint {
  return {
    name: model.name,
    limiter: limiterFor(`${model.id} ${model.baseUrl}`, model.concurrency),
    throttle: limiterFor(`${model.baseUrl} ${apiKey ?? ''}`, null),
    timeoutMs: model.parameters.timeoutMs,
    secrets: apiKey ? [apiKey] : [],
  };
}

function remoteClient(model: RemoteModel, apiKey: string | undefined): ModelClient {
  const endpoint = endpointOf(model, apiKey);

  async function complete(request: ModelRequest, control: CallControl): Promise<ModelReply> {
    let tokens: Tokens | null = NO_TOKENS;
    let unreported = 0;
    let last: PiReply | undefined;

    function count(used: Tokens | null): void {
      tokens = addTokens(tokens, used);
      const usd = costOf(used, model.prices);
      if (usd) control.onSpend?.(usd);
    }
    async function send(what: ModelRequest, signal: AbortSignal): Promise<PiReply> {
      const reply = await sendThroughPi(model, apiKey, what, signal);
      if (reply.fault && !reply.tokens) unreported++;
      else count(reply.tokens);
      return reply;
    }
    const attempt: Attempt = async (signal) => {
      last = await send(request, signal);
      return last.fault;
    };
    const ping: Attempt = async (signal) => (await send(PING, signal)).fault;

    const { budgetMs, probe } = request;
    const outcome = await callEndpoint(endpoint, { attempt, ping, budgetMs, probe }, control);
    // An attempt that broke off was paid for but told no usage. It counts as much as the one that then finished.
    for (; unreported > 0; unreported--) count(outcome.failure ? null : (last?.tokens ?? null));
    const said = last?.message ?? assistantMessage(model, []);
    const failure = outcome.failure ?? (said.stopReason === 'length' && !probe ? CUT_BY_LIMIT : null);
    // Pi's own error text can quote the key.
    const message = { ...said, errorMessage: failure?.message };
    return { message, failure, tokens, costUsd: costOf(tokens, model.prices), ms: outcome.ms };
  }

  return { model, complete };
}

/** Cheap: connections and limits belong to the process, not to the client. */
export function openModel(model: FrozenModel, apiKey: string | undefined): ModelClient {
  const { api } = model;
  return api === OFFLINE ? offlineClient(model) : remoteClient({ ...model, api }, apiKey?.trim() || undefined);
}
