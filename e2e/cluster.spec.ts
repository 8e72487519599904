import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { createClient, watchRun } from '@pxchat/client';
import { createDatabase, startModelServer, startStack, until } from '@pxchat/testing';
import { faultyProvider, numberedCases } from './faulty-provider';

const CALL_USD = 0.00039;
const CONCURRENCY = 12;
let stack, model, provider;

beforeAll(async () => {
  const env = { EVAL_DATABASE_URL: await createDatabase() };
  [stack, model] = await Promise.all([
    startStack({ env, parts: ['temporal', 'api', 'worker', 'worker2', 'worker3'] }),
    startModelServer(),
  ]);
  await stack.start('api2');
  provider = await faultyProvider(model.url);
  await stack.api.useModels(provider.url);
  await stack.api.importCases('all', numberedCases(350));
  await until(() => stack.log().match(/worker is listening/g)?.length === 3);
});
afterAll(() => Promise.all([stack?.close(), model?.close(), provider?.close()]));

test('two APIs and three workers finish a run within its concurrency and cap while one of each is killed', async () => {
  const [first, second] = [stack.api, stack.rest('api2')];
  const watch = (api, id) => watchRun(createClient({ baseUrl: api.url, token: api.token }), id);
  provider.latency = 150;
  const { id } = await first.post('/suites/all/runs', { concurrency: CONCURRENCY, budgetUsd: 500 * CALL_USD });
  for await (const { counts } of watch(first, id)) if (counts.passed > 20) break;
  await stack.kill('api', 'worker');

  const seen = await Array.fromAsync(watch(second, id));
  expect(new Set(seen.map(({ counts }) => counts.passed)).size).toBeGreaterThan(2);
  const { status, stopReason, cost } = seen.at(-1);
  expect([status, stopReason.code]).toEqual(['paused', 'budget']);
  expect((cost.agentUsd + cost.judgeUsd) / CALL_USD).toBeLessThan(500.5 + CONCURRENCY);
  expect(provider.peakInFlight).toBeLessThanOrEqual(CONCURRENCY);

  provider.latency = 0;
  await second.post(`/runs/${id}/resume`, { budgetUsd: 1 });
  expect(await second.stopped(id)).toMatchObject({
    status: 'completed',
    counts: { planned: 350, passed: 300, failed: 50 },
  });
  expect(provider.repeated()).toBeLessThanOrEqual(CONCURRENCY);
});
