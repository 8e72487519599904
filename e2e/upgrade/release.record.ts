// Records what this version stores, for the tests that later versions must pass. CONTRIBUTING.md says when to run it.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from '@jest/globals';
import { packageVersion } from '@pxchat/config';
import { serve, startModelServer, startStack, Terminal, until, zipOf } from '@pxchat/testing';
import { contentsOf } from './contents';

const FOLDER = resolve('e2e/upgrade', packageVersion());

async function fillWorkspace(api, modelUrl, hookUrl) {
  await api.useModels(modelUrl);
  await api.ok('PATCH', '/models/agent', { apiKey: 'a-made-up-key' });
  await api.post('/webhooks', { name: 'team', url: hookUrl, suite: null, events: ['finished'] });
  await api.importCases('support', [
    { prompt: '基本料金はいくらですか', expected: '千円です', tags: ['料金'], isReleaseCritical: true },
    'A wrong answer [[bad]]',
    'An error [[http 400]]',
    { prompt: 'I am moving', scenarioKey: 'moving', scenarioTurn: 1 },
    { prompt: 'Next Monday', scenarioKey: 'moving', scenarioTurn: 2 },
  ]);
  await api.post('/suites/support/presets', { name: 'nightly', settings: { samples: 2 } });
  const first = await api.run('support', { preset: 'nightly' });
  await api.post(`/runs/${first.id}/baseline`, {});
  const [failure] = await api.results(first.id, 'outcome=fail');
  await api.post(`/results/${failure.id}/reviews`, { verdict: 'pass', note: 'Right after all' });
  await api.post('/agents/default/branches', { name: 'shorter' });

  await api.ok('PUT', '/data-sources/writes', { enabled: true });
  await api.post('/data-sources/revisions?into=wiki', zipOf({ 'plans.md': 'The night plan costs thirty yen.' }));
  const { id } = await api.post('/data-sources/knowledge/generations', {});
  await until(async () => (await api.get(`/data-sources/knowledge/generations/${id}`)).status === 'completed');
}

/** Paused half-way, on the offline model, so that it can be finished with no server. */
async function pauseRun(api) {
  await api.importCases('plans', [
    { prompt: 'What does the night plan cost?', expected: 'The night plan costs thirty yen.' },
  ]);
  const request = {
    variants: [{ agent: 'sources-only', model: 'offline' }],
    grading: 'match',
    samples: 30,
    concurrency: 1,
  };
  const { id } = await api.post('/suites/plans/runs', request);
  await until(async () => (await api.get(`/runs/${id}`)).counts.passed > 0);
  await api.post(`/runs/${id}/pause`);
  await until(async () => (await api.get(`/runs/${id}`)).variants[0].passPowK.length > 0);
}

test('records a workspace and its workflow histories', async () => {
  const [stack, model] = await Promise.all([startStack(), startModelServer()]);
  let calls = 0;
  const hook = await serve((_, __, response) => response.writeHead(calls++ === 0 ? 500 : 200).end());
  const terminal = new Terminal({ env: { PXCHAT_HOME: stack.home } });
  const temporal = (...args) =>
    execFileSync(process.env.TEMPORAL_CLI_PATH, [...args, '--address', stack.env.TEMPORAL_ADDRESS, '-o', 'json']);
  try {
    const { api } = stack;
    await fillWorkspace(api, model.url, hook.url);
    await pauseRun(api);
    const schedule = await api.post('/schedules', {
      suite: 'support',
      preset: 'nightly',
      frequency: 'daily',
      time: '00:00',
      timeZone: 'UTC',
    });
    const { scheduleId } = await until(() => JSON.parse(temporal('schedule', 'list'))[0]);
    temporal('schedule', 'trigger', '--schedule-id', scheduleId);
    const workflows = await until(() => {
      const all = JSON.parse(temporal('workflow', 'list'));
      return all.some(({ type }) => type.name === 'scheduledRun') && all.every(({ closeTime }) => closeTime) && all;
    });
    await api.ok('PATCH', `/schedules/${schedule.id}`, { enabled: false });
    await api.ok('DELETE', '/webhooks/team');

    rmSync(FOLDER, { recursive: true, force: true });
    mkdirSync(join(FOLDER, 'histories'), { recursive: true });
    for (const [index, { type, execution }] of workflows.reverse().entries()) {
      const history = temporal('workflow', 'show', '--workflow-id', execution.workflowId, '--run-id', execution.runId);
      writeFileSync(join(FOLDER, 'histories', `${index}-${type.name}.json`), JSON.stringify(JSON.parse(history)));
    }
    writeFileSync(join(FOLDER, 'contents.json'), JSON.stringify(await contentsOf(api)));
    await terminal.json(['backup', '--out', join(FOLDER, 'workspace')]);
    rmSync(join(FOLDER, 'workspace', '.gitignore'));
    expect(new Set(workflows.map(({ type }) => type.name)).size).toBe(4);
  } finally {
    await Promise.all([stack.close(), model.close(), hook.close(), terminal.close()]);
  }
});
