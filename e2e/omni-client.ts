import { expect } from '@jest/globals';
import { type Rest, until } from '@pxchat/testing';
import { WIRE } from './omni-wire';

export const SETS = '/ai/eval/prompt-sets';
export const RUNS = '/ai/eval/runs';
export const NOBODY = '11111111-1111-4111-8111-111111111111';

/** Calls the API as Omni's CLI does, and holds every reply to Omni's description. */
export class Omni {
  /** The operations that have succeeded. */
  readonly seen = new Set<string>();
  private slugs = 0;

  constructor(readonly api: Rest) {}

  async send(method: string, path: string, body?: unknown) {
    const operation = Object.keys(WIRE).find((key) =>
      new RegExp(`^${key.replaceAll('*', '[^/?]+')}(\\?|$)`).test(`${method} ${path}`),
    );
    const [success, schema, refusals] = WIRE[operation];
    const answer = await this.api.send(method, `/v1${path}`, body, { 'content-type': 'application/json' });
    expect({ operation, body: answer.body, codes: [success, 401, 403, ...refusals] }).toMatchObject({
      codes: expect.arrayContaining([answer.status]),
    });
    if (answer.status === success) {
      expect(schema.safeParse(answer.body).error).toBeUndefined();
      this.seen.add(operation);
    } else {
      expect(answer.body).toMatchObject({ detail: expect.any(String), status: answer.status });
    }
    return answer;
  }

  async ok(method: string, path: string, body?: unknown) {
    const answer = await this.send(method, path, body);
    if (answer.status >= 400) throw new Error(`${method} ${path}: ${answer.body.detail}`);
    return answer.body;
  }

  async status(method: string, path: string, body?: unknown) {
    return (await this.send(method, path, body)).status;
  }

  async createModel(modelName: string, baseModelId?: string) {
    const [{ connectionId }] = (await this.ok('GET', `/models${baseModelId ? `?modelId=${baseModelId}` : ''}`)).records;
    const modelKind = baseModelId ? 'BRANCH' : 'SHARED';
    return (await this.ok('POST', '/models', { connectionId, modelKind, baseModelId, modelName })).model.id;
  }

  /** A string is a prompt with no expectation. */
  async createSet(model_id: string, texts: (string | object)[], slug = `set-${++this.slugs}`) {
    const prompts = texts.map((one) => (typeof one === 'string' ? { prompt_text: one } : one));
    return (await this.ok('POST', SETS, { model_id, slug, name: 'A set', prompts })).prompt_set;
  }

  async start(prompt_set_id: string, run_config?: object) {
    return (await this.ok('POST', RUNS, { prompt_set_id, run_config })).run;
  }

  poll(id: string, isThere = (run) => run.status !== 'RUNNING') {
    return until(async () => {
      const { run } = await this.ok('GET', `${RUNS}/${id}`);
      return isThere(run) && run;
    });
  }

  async run(setId: string, config?: object) {
    return this.poll((await this.start(setId, config)).id);
  }
}
