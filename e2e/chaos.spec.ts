import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { createDatabase, startModelServer, startStack, until } from '@pxchat/testing';
import * as fc from 'fast-check';
import { faultyProvider, numberedCases, verdictsOf } from './faulty-provider';

// The long form: CHAOS_ROUNDS=13 CHAOS_CASES=10000. Each round holds every fault once.
const { CHAOS_ROUNDS = '1', CHAOS_CASES = '400', CHAOS_SEED = '1', CHAOS_STORE } = process.env;
const CONCURRENCY = 16;
const CALLS = 2 * Number(CHAOS_CASES);
let stack, api, model, provider;

const restart = async (...parts) => {
  await stack.kill(...parts);
  await stack.start(...parts);
};

/** Each resolves with how many calls it can have cut off. */
const FAULTS = {
  api: () => restart('api').then(() => 0),
  worker: () => restart('worker').then(() => CONCURRENCY),
  temporal: () => restart('temporal').then(() => CONCURRENCY),
  async freeze() {
    stack.signal('worker', 'SIGSTOP');
    await stack.start('worker2');
    await sleep(1000);
    const before = provider.calls;
    // A worker frozen in the middle of a write holds SQLite's lock, and then nothing moves until it wakes.
    await until(() => provider.calls > before + CONCURRENCY, 25_000).catch(() => undefined);
    stack.signal('worker', 'SIGCONT');
    await sleep(1000);
    await stack.kill('worker2');
    return 2 * CONCURRENCY;
  },
  ...Object.fromEntries([500, 429, 'cut', 'stall'].map((kind) => [kind, async () => (provider.faults.push(kind), 0)])),
};

beforeAll(async () => {
  const env = CHAOS_STORE === 'postgres' ? { EVAL_DATABASE_URL: await createDatabase() } : {};
  [stack, model] = await Promise.all([startStack({ env }), startModelServer()]);
  [api, provider] = [stack.api, await faultyProvider(model.url)];
  await api.useModels(provider.url);
  for (const name of ['agent', 'judge']) await api.ok('PATCH', `/models/${name}`, { parameters: { timeoutMs: 8000 } });
  await api.importCases('chaos', numberedCases(Number(CHAOS_CASES)));
});
afterAll(() => Promise.all([stack?.close(), model?.close(), provider?.close()]));

test(
  'under faults, a run loses nothing, doubles nothing and ends as a calm one does',
  async () => {
    const calm = await api.run('chaos', { concurrency: CONCURRENCY });
    const kinds = Object.keys(FAULTS);
    const seeded = (arbitrary, numRuns) => fc.sample(fc.noBias(arbitrary), { seed: Number(CHAOS_SEED), numRuns });
    const order = (await seeded(fc.shuffledSubarray(kinds, { minLength: kinds.length }), Number(CHAOS_ROUNDS))).flat();
    const moments = (await seeded(fc.integer({ min: 1, max: CALLS * 0.6 }), order.length)).sort((a, b) => a - b);

    provider.reset();
    const { id } = await api.post('/suites/chaos/runs', { concurrency: CONCURRENCY });
    let cutOff = 0;
    for (const [index, kind] of order.entries()) {
      // Calls are slow while a fault is being dealt, so that the run outlasts all of them.
      provider.latency = 100;
      const before = provider.calls;
      await until(() => provider.distinct.size >= moments[index] && provider.calls > before);
      provider.latency = 1000;
      cutOff += await FAULTS[kind]();
    }
    expect((await api.get(`/runs/${id}`)).status).toBe('running');
    provider.latency = 0;
    const stormy = await api.stopped(id);

    expect([stormy.status, stormy.counts, stormy.gate]).toEqual([calm.status, calm.counts, calm.gate]);
    expect(await verdictsOf(api, stormy)).toEqual(await verdictsOf(api, calm));
    expect(provider.faults).toEqual([]);
    expect(provider.repeated()).toBeLessThanOrEqual(cutOff);
    process.stderr.write(
      `${order.length} faults, ${provider.repeated()} of ${CALLS} calls repeated (at most ${cutOff} allowed)\n`,
    );
  },
  Number(CHAOS_ROUNDS) * 300_000,
);
