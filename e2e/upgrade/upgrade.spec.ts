import { cpSync, globSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { startStack } from '@pxchat/testing';
import { Worker } from '@temporalio/worker';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

describe.each(globSync('e2e/upgrade/*/contents.json').map((path) => dirname(path)))('%s', (folder) => {
  test('its workspace opens whole, and its paused run finishes', async () => {
    const stack = await startStack({ parts: [] });
    try {
      cpSync(join(folder, 'workspace'), stack.home, { recursive: true });
      await stack.start('temporal', 'api', 'worker');
      const { api } = stack;
      // A later version may add fields, and may change or drop none.
      for (const [path, body] of Object.entries(readJson(join(folder, 'contents.json')))) {
        expect({ path, body: await api.get(path) }).toMatchObject({ path, body });
      }
      const [paused] = (await api.get('/runs?status=paused')).items;
      expect(paused.counts.passed).toBeLessThan(30);
      await api.post(`/runs/${paused.id}/resume`, {});
      expect(await api.stopped(paused.id)).toMatchObject({ status: 'completed', counts: { planned: 30, passed: 30 } });
    } finally {
      await stack.close();
    }
  });

  test('its workflow histories replay, so an upgrade strands no run', async () => {
    const files = globSync(join(folder, 'histories', '*.json'));
    const histories = files.map((file) => ({ workflowId: file, history: readJson(file) }));
    const outcomes = await Array.fromAsync(
      Worker.runReplayHistories({ workflowBundle: { codePath: resolve('dist/workflows.js') } }, histories),
    );
    expect(outcomes.map(({ workflowId, error }) => [workflowId, error])).toEqual(
      files.map((file) => [file, undefined]),
    );
    expect(files.length).toBeGreaterThan(3);
  });
});
