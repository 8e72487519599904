import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { startModelServer, startStack, until } from '@pxchat/testing';
import { faultyProvider, numberedCases } from './faulty-provider';

let stack, api, model, provider;

beforeAll(async () => {
  [stack, model] = await Promise.all([startStack(), startModelServer()]);
  [api, provider] = [stack.api, await faultyProvider(model.url)];
  await api.useModels(provider.url);
  await api.importCases('all', numberedCases(70));
});
beforeEach(() => Object.assign(provider.reset(), { latency: 200 }));
afterAll(() => Promise.all([stack?.close(), model?.close(), provider?.close()]));

test('a run outlives the death of every process and the loss of Temporal’s database', async () => {
  const { id } = await api.post('/suites/all/runs', { concurrency: 4 });
  await until(() => provider.calls > 40);
  await stack.kill('temporal', 'api', 'worker');
  expect(provider.calls).toBeLessThan(140);
  for (const ending of ['', '-wal', '-shm', '-journal'])
    rmSync(join(stack.home, `temporal.db${ending}`), { force: true });
  provider.latency = 0;
  await stack.start('temporal', 'api', 'worker');
  expect(await api.stopped(id)).toMatchObject({ status: 'completed', counts: { planned: 70, passed: 60, failed: 10 } });
  expect(provider.repeated()).toBeLessThanOrEqual(4);
});

test('with Temporal down, a run is refused with what to do, and a cancellation still holds', async () => {
  const { id } = await api.post('/suites/all/runs', { concurrency: 1 });
  await until(() => provider.calls > 0);
  await stack.kill('temporal');
  expect((await api.post(`/runs/${id}/cancel`)).status).toBe('cancelled');
  const { status, body } = await api.send('POST', '/suites/all/runs');
  expect([status, body.detail]).toEqual([422, expect.stringContaining('TEMPORAL_ADDRESS')]);
  expect((await api.get('/runs')).total).toBe(2);
});
