import { type FrozenModel, Refusal, say } from '@pxchat/contracts';
import { chunk, sortBy } from 'es-toolkit';
import { z } from 'zod';
import { Halt } from './call';
import { endpointOf } from './client';
import { type Attempt, callEndpoint } from './endpoint';
import { responseFault, transportFault } from './faults';
import { jsonHeaders, post, urlUnder } from './http';
import { PING_PROMPT } from './probe';

/** Within what the common providers take in one request. */
const TEXTS_PER_REQUEST = 32;
const MAX_RESPONSE_BYTES = 32 * 2 ** 20;

const Embeddings = z.object({
  data: z.array(z.object({ index: z.int().default(0), embedding: z.array(z.number()).min(1) })),
});

function vectorsIn(body: Buffer): number[][] {
  try {
    return sortBy(Embeddings.parse(JSON.parse(body.toString())).data, ['index']).map(({ embedding }) => embedding);
  } catch {
    return [];
  }
}

/** One vector for each text, from an OpenAI-compatible `/embeddings`. Throws a `Refusal` that names the cause. */
export async function embed(
  model: FrozenModel,
  apiKey: string | undefined,
  texts: string[],
  signal: AbortSignal,
): Promise<number[][]> {
  const url = urlUnder(model.baseUrl, 'embeddings');
  const headers = jsonHeaders(apiKey ? { authorization: `Bearer ${apiKey}` } : {});

  const request =
    (input: string[], into: number[][]): Attempt =>
    async (deadline) => {
      const body = JSON.stringify({ ...model.parameters.extra, model: model.model, input });
      try {
        const response = await post({ url, headers, body, maxBytes: MAX_RESPONSE_BYTES }, deadline);
        const fault = responseFault(response);
        if (fault) return fault;
        const found = vectorsIn(response.body);
        if (found.length !== input.length) {
          return { kind: 'rejected', message: `Expected ${input.length} embeddings but got ${found.length}` };
        }
        into.push(...found);
        return null;
      } catch (error) {
        return transportFault(error);
      }
    };

  const vectors: number[][] = [];
  for (const batch of chunk(texts, TEXTS_PER_REQUEST)) {
    const call = { attempt: request(batch, vectors), ping: request([PING_PROMPT], []) };
    const { failure } = await callEndpoint(endpointOf(model, apiKey), call, { signal }).catch((error: unknown) => {
      throw error instanceof Halt ? new Refusal('unavailable', error.reason.message) : error;
    });
    if (failure) {
      throw new Refusal(
        'unavailable',
        say(
          `"${model.name}" gave no embeddings. (${failure.message})`,
          `「${model.name}」から埋め込みを取得できませんでした。（${failure.message}）`,
        ),
      );
    }
  }
  return vectors;
}
