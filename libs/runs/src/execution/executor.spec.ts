import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, jest, test } from '@jest/globals';
import { readConfig } from '@pxchat/config';
import { blankCase, RunRequest } from '@pxchat/contracts';
import { createRun } from '../planning/create-run';
import { planRun } from '../planning/plan-run';
import { createSuite } from '../seed';
import { Workspace } from '../workspace';
import { planRound } from './batches';
import { Executor } from './executor';

test('a batch that arrives while the last one closes its run gets every slot at once', async () => {
  const home = mkdtempSync(join(tmpdir(), 'pxchat-test-'));
  const workspace = await Workspace.open(readConfig({ PXCHAT_HOME: home }));
  const { store } = workspace;
  try {
    const suite = await createSuite(store, { slug: 'one' });
    await store.cases.save(suite.id, [
      { fields: { ...blankCase(), workflowStatus: 'active', caseKey: 'c1', prompt: 'Hello', expected: 'Hi' } },
    ]);
    const plan = await planRun(
      workspace,
      'one',
      RunRequest.parse({ variants: [{ model: 'offline' }], grading: 'match', concurrency: 8 }),
    );
    const { id } = await createRun(store, plan, {});
    const [batch] = (await planRound(store, id)).batches;
    const attempt = { number: 1, signal: new AbortController().signal };
    const executor = new Executor(workspace);

    const shares = jest.spyOn(store.progress, 'share');
    const release = store.progress.releaseShare.bind(store.progress);
    let judging;
    jest.spyOn(store.progress, 'releaseShare').mockImplementationOnce(async (...lease) => {
      judging = executor.judge(batch, attempt);
      await sleep(50);
      await release(...lease);
    });
    await executor.answer(batch, attempt);
    await judging;

    expect(await store.progress.open(id, 1)).toEqual([]);
    expect(new Set(await Promise.all(shares.mock.results.map(({ value }) => value)))).toEqual(new Set([8]));
  } finally {
    await workspace.close();
    rmSync(home, { recursive: true });
  }
});
