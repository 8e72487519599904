import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { networkInterfaces } from 'node:os';
import { resolve } from 'node:path';
import { expect, test } from '@jest/globals';
import { createDatabase, startModelServer, startStack } from '@pxchat/testing';
import { strToU8, zipSync } from 'fflate';

const { SCHEMATHESIS = 'schemathesis', PXCHAT_FUZZ_EXAMPLES = '5', PXCHAT_FUZZ_SEED = '1' } = process.env;
const { PXCHAT_FUZZ_PHASES = 'fuzzing' } = process.env;
const CHECKS = 'not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance';
const HOUR_MS = 3_600_000;

/** One of everything: `after` by the path segment that comes before its id, and `named` by a parameter's or field's name. */
async function seed(api, modelUrl) {
  await api.useModels(modelUrl);
  await api.post('/models', { name: 'spare', model: 'agent', baseUrl: modelUrl });
  await api.ok('PATCH', '/settings', { activeRunsPerUser: 1000 });
  const turns = [{ prompt: 'First?' }, { prompt: 'Second?' }];
  await api.importCases('seed', ['Good?', 'Bad? [[bad]]', { caseKey: undefined, scenarioKey: 'talk', turns }]);
  const run = await api.run('seed');
  const [result] = await api.results(run.id);
  const agent = await api.post('/agents', { name: 'helper', setup: { systemPrompt: 'Help.' } });
  const branch = await api.post('/agents/helper/branches', { name: 'idea' });
  await api.post('/signals', { name: 'wave', description: 'Waves.' });
  await api.post('/criteria', { name: 'strict' });
  await api.post('/suites/seed/presets', { name: 'plain', settings: {} });
  const timing = { frequency: 'daily', time: '03:00', timeZone: 'UTC' };
  const schedule = await api.post('/schedules', { suite: 'seed', preset: 'plain', ...timing });
  await api.post('/webhooks', { name: 'hook', url: modelUrl });
  await api.ok('PUT', '/data-sources/writes', { enabled: true });
  await api.post('/data-sources/revisions', zipSync({ 'a.md': strToU8('The basic charge is 1,000 yen.') }));
  const { revisions } = await api.get('/data-sources');
  const generation = await api.post('/data-sources/knowledge/generations');
  const set = { model_id: agent.id, slug: 'set', name: 'Set', prompts: [{ prompt_text: 'Good?' }] };
  const { prompt_set } = await api.post('/v1/ai/eval/prompt-sets', set);
  const setRun = (await api.post('/v1/ai/eval/runs', { prompt_set_id: prompt_set.id })).run;
  const person = await api.post('/people', { name: 'Guest' });
  const own = await api.post('/keys', { name: 'fuzzer', role: 'admin', scope: 'organization' });
  const after = {
    ...{ suites: 'seed', cases: 'c1', scenarios: 'talk', presets: 'plain', schedules: schedule.id, criteria: 'strict' },
    ...{ runs: run.id, results: result.id, conversations: result.id, 'prompt-sets': prompt_set.id },
    ...{ models: 'spare', agents: 'helper', branches: 'idea', branch: 'idea', signals: 'wave', webhooks: 'hook' },
    ...{ revisions: revisions[0].id, generations: generation.id, people: person.id },
    keys: (await api.post('/keys', { name: 'spare', role: 'viewer' })).id,
  };
  const named = {
    ...{ suite: 'seed', preset: 'plain', judge: 'judge', model: 'agent', criteria: 'strict', branch: 'idea' },
    ...{ modelId: agent.id, model_id: agent.id, baseModelId: agent.id, branchId: branch.id, personId: person.id },
    ...{ prompt_set_id: prompt_set.id, runId: setRun.id },
  };
  return { token: own.token, seeds: { after, named, ownKeyId: own.id } };
}

/** An operation that only ever refused has been tested no deeper than its checks. */
async function reportReach(api) {
  const series = (await api.get('/metrics')).matchAll(/_count{method="(\w+)",route="(.+?)",status="(\d)/g);
  const statuses = Map.groupBy(series, ([, method, route]) => `${method} ${route}`);
  const refused = [...statuses].filter(([, all]) => all.every((one) => one[3] >= '4')).map(([route]) => route);
  process.stdout.write(`${refused.length} of ${statuses.size} operations never succeeded:\n${refused.join('\n')}\n`);
}

test.each(['SQLite', 'Postgres'])(
  'on %s, no request gets a 5xx or an answer that breaks the OpenAPI document',
  async (kind) => {
    const interfaces = Object.values(networkInterfaces()).flat();
    if (interfaces.some(({ internal }) => !internal))
      throw new Error('Start this with e2e/fuzz/run, which cuts the network off.');
    const url = kind === 'Postgres' ? await createDatabase() : '';
    const env = { EVAL_DATABASE_URL: url, DATABASE_URL: url, PXCHAT_LOG_LEVEL: 'error' };
    const [stack, model] = await Promise.all([startStack({ env }), startModelServer()]);
    try {
      const { token, seeds } = await seed(stack.api, model.url);
      const codes = [];
      // Reads see the seeds whole, and deletions come last.
      for (const methods of ['GET', 'POST|PUT|PATCH', 'DELETE']) {
        const args = [
          ...['run', `${stack.api.url}/api/openapi.json`, '--header', `Authorization: Bearer ${token}`],
          ...['--checks', CHECKS, '--include-method-regex', methods, '--phases', PXCHAT_FUZZ_PHASES],
          ...['--max-examples', PXCHAT_FUZZ_EXAMPLES, '--seed', PXCHAT_FUZZ_SEED, '--request-timeout', '120'],
          ...['--no-shrink', '--continue-on-failure', '--suppress-health-check', 'all', '--warnings', 'off'],
        ];
        const hooks = { SCHEMATHESIS_HOOKS: resolve('e2e/fuzz/hooks.py'), PXCHAT_FUZZ_SEEDS: JSON.stringify(seeds) };
        const options = {
          cwd: stack.home,
          stdio: 'inherit',
          env: { ...process.env, ...hooks, PYTHONDONTWRITEBYTECODE: '1' },
        };
        codes.push((await once(spawn(SCHEMATHESIS, args, options), 'exit'))[0]);
      }
      await reportReach(stack.api);
      const failures = stack
        .log()
        .split('\n')
        .filter((line) => line.includes('A request failed'));
      expect({ codes, failures }).toEqual({ codes: [0, 0, 0], failures: [] });
    } finally {
      await Promise.all([stack.close(), model.close()]);
    }
  },
  HOUR_MS,
);
