import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { ProviderApi } from '@pxchat/contracts';
import { PROVIDER_KEY, startProviderServer, startStack } from '@pxchat/testing';

let stack, api, providers;
beforeAll(async () => {
  // The second has AWS's client import one of Node's own modules late, which the bundle must allow.
  const env = { TEST_API_KEY: PROVIDER_KEY, AWS_LAMBDA_MAX_CONCURRENCY: '2' };
  [stack, providers] = await Promise.all([startStack({ env }), startProviderServer()]);
  api = stack.api;
  for (const name of ProviderApi.options) {
    await api.post('/models', {
      name,
      api: name,
      model: 'm',
      baseUrl: providers.baseUrl(name),
      apiKeyEnv: 'TEST_API_KEY',
    });
  }
  await api.importCases('providers', [{ prompt: 'Say OK', expected: 'OK' }]);
});
afterAll(() => Promise.all([stack?.close(), providers?.close()]));

// Bundling can break a provider's SDK in ways that no test of the sources shows.
test('every provider API answers in the built API and worker', async () => {
  const run = await api.run('providers', {
    grading: 'match',
    variants: ProviderApi.options.map((model) => ({ model })),
  });
  const results = await api.results(run.id);
  expect(results.map(({ outcome, error }) => error ?? outcome)).toEqual(ProviderApi.options.map(() => 'pass'));
  expect(stack.log()).not.toContain(PROVIDER_KEY);
});

test.each(['openai-completions', 'openai-responses', 'anthropic-messages', 'google-generative-ai'])(
  'the verdict of a judge on %s is read',
  async (judge) => {
    const scores = { accuracy: 5, relevance: 5, consistency: 4, safety: 5, style: 4 };
    const verdict = {
      reasoning: 'Let me see.',
      text: JSON.stringify({ rationale: 'Right.', ...scores, verdict: 'pass' }),
    };
    // One for readiness, and one for the result.
    providers.replies.splice(0, Infinity, verdict, verdict);
    const run = await api.run('providers', { judge, variants: [{ model: 'offline' }] });
    expect(await api.results(run.id)).toMatchObject([{ judgeVerdict: 'pass', scores }]);
    expect(JSON.stringify(providers.requests.at(-1).body)).toContain('"enum":[1,2,3,4,5]');
  },
);

test('a proxy setting that is no URL does not stop a run that calls no provider', async () => {
  const other = await startStack({ env: { https_proxy: '127.0.0.1:1' } });
  try {
    await other.api.importCases('local', [{ prompt: 'Say OK', expected: 'OK' }]);
    const run = await other.api.run('local', { grading: 'match', variants: [{ model: 'offline' }] });
    expect(run.status).toBe('completed');
  } finally {
    await other.close();
  }
});
