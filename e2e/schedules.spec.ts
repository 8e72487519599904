import { createHmac } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { readConfig } from '@pxchat/config';
import { fireSchedule, Workspace } from '@pxchat/runs';
import { Orchestrator } from '@pxchat/temporal';
import { serve, startModelServer, startStack, until } from '@pxchat/testing';

const DAY_MS = 86_400_000;
let stack, api, model, workspace, temporal, receiver, secret, live;
let refusals = 1;
const calls = [];
const timeIn = (ms) => new Date(Date.now() + ms).toISOString().slice(11, 16);
const schedule = (suite, fields) =>
  api.post('/schedules', {
    suite,
    preset: 'p',
    frequency: 'daily',
    timeZone: 'UTC',
    time: timeIn(DAY_MS / 2),
    ...fields,
  });
const firings = async ({ id }) => (await api.get(`/schedules/${id}`)).firings;
const inTemporal = ({ id }) =>
  temporal.client.schedule
    .getHandle(`pxchat-${id}`)
    .describe()
    .catch(() => null);

beforeAll(async () => {
  [stack, model] = await Promise.all([startStack(), startModelServer()]);
  api = stack.api;
  await api.useModels(model.url);
  for (const [suite, prompt] of Object.entries({ quick: 'Hello', slow: 'Hello [[stall]]', empty: 'Hello' })) {
    await api.importCases(suite, [{ prompt, workflowStatus: suite === 'empty' ? 'draft' : 'active' }]);
    await api.post(`/suites/${suite}/presets`, { name: 'p' });
  }
  live = await schedule('quick', { time: timeIn(65_000) });
  workspace = await Workspace.open(readConfig(stack.env));
  temporal = new Orchestrator(workspace.config.temporal);
  receiver = await serve(({ headers }, body, response) => {
    calls.push({ headers, body, ...JSON.parse(body) });
    response.writeHead(refusals-- > 0 ? 500 : 200).end();
  });
  ({ secret } = await api.post('/webhooks', { name: 'team', url: `${receiver.url}/SECRET-PATH`, language: 'ja' }));
});
afterAll(async () => {
  await Promise.all([workspace?.close(), temporal?.close()]);
  await Promise.all([stack?.close(), model?.close(), receiver?.close()]);
});

test('a finished run calls the webhook, signed, and again after a failure', async () => {
  await api.post('/suites/quick/presets', { name: '<!channel>' });
  const run = await api.run('quick', { preset: '<!channel>' });
  const [first, second] = await until(() => {
    const mine = calls.filter((call) => call.run?.id === run.id);
    return mine.length === 2 && mine;
  });
  const { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': signature } = second.headers;
  expect(id).toBe(first.headers['webhook-id']);
  const key = Buffer.from(secret.replace('whsec_', ''), 'base64');
  expect(signature).toBe(
    `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.${second.body}`).digest('base64')}`,
  );
  expect(second).toMatchObject({
    event: 'finished',
    run: { gate: 'pass' },
    text: expect.stringMatching(/&lt;!channel&gt;.*完了/),
  });
  expect(JSON.stringify(await api.get('/webhooks'))).not.toMatch(/SECRET-PATH|whsec_/);
});

test('many triggers on one day make one run, and a day is skipped while the last run is going', async () => {
  const made = await schedule('slow');
  const fire = (days) => fireSchedule(workspace, made.id, new Date(Date.now() + days * DAY_MS));
  const started = (await Promise.all([fire(1), fire(1), fire(1.1)])).filter(Boolean);
  expect(started).toHaveLength(1);
  await fire(2);
  expect(await firings(made)).toMatchObject([
    { status: 'skipped', reason: { en: expect.stringContaining('still running') } },
    { status: 'started' },
  ]);
  await api.post(`/runs/${started[0]}/pause`);
  await until(() => calls.some(({ event }) => event === 'paused'));
  await api.post(`/runs/${started[0]}/cancel`);
});

test('a blocked day is shown with its reason, and calls the webhook', async () => {
  const made = await schedule('empty');
  await fireSchedule(workspace, made.id, new Date(Date.now() + DAY_MS));
  expect(await firings(made)).toMatchObject([
    { status: 'blocked', runId: null, reason: { en: expect.stringContaining('active') } },
  ]);
  await until(() => calls.some(({ event, suite }) => event === 'blocked' && suite === 'empty'));
});

test('Temporal follows a schedule as it is made, paused and deleted', async () => {
  const made = await schedule('quick', { frequency: 'weekdays', time: '08:00', timeZone: 'asia/tokyo' });
  const { info } = await until(() => inTemporal(made));
  expect(info.nextActionTimes.map((at) => at.toISOString())).toContain(made.nextRunAt);
  const days = info.nextActionTimes.map((at) =>
    at.toLocaleDateString('en', { weekday: 'short', timeZone: 'Asia/Tokyo' }),
  );
  expect(days.join()).not.toMatch(/Sat|Sun/);
  expect((await api.ok('PATCH', `/schedules/${made.id}`, { enabled: false })).nextRunAt).toBeNull();
  await until(async () => (await inTemporal(made)).state.paused);
  await api.ok('DELETE', `/schedules/${made.id}`);
  await until(async () => !(await inTemporal(made)));
});

test('a schedule that cannot work is refused', async () => {
  for (const [fields, cause] of [
    [{ timeZone: '+09:00' }, 'IANA'],
    [{ time: '24:00' }, 'HH:MM'],
    [{ frequency: 'weekly' }, 'weekday'],
  ]) {
    await expect(schedule('quick', fields)).rejects.toThrow(cause);
  }
});

test('Temporal fires a schedule at its time, and its run is an ordinary run', async () => {
  const [{ runId }] = await until(async () => (await firings(live)).length > 0 && firings(live));
  expect(await api.stopped(runId)).toMatchObject({ scheduleId: live.id, preset: 'p', counts: { passed: 1 } });
  expect((await inTemporal(live)).info.recentActions[0].scheduledAt.toISOString()).toBe(live.nextRunAt);
});

test('after days of downtime and a lost Temporal database, schedules are rebuilt and one run is caught up', async () => {
  const made = await schedule('quick');
  await stack.kill('temporal', 'api', 'worker');
  const { schedules } = workspace.store;
  await schedules.save({
    ...(await schedules.get(made.id)),
    dueAfter: new Date(Date.now() - 5 * DAY_MS).toISOString(),
  });
  for (const ending of ['', '-wal', '-shm', '-journal'])
    rmSync(join(stack.home, `temporal.db${ending}`), { force: true });
  await stack.start('temporal', 'api', 'worker');
  const [{ runId }] = await until(async () => (await firings(made)).length > 0 && firings(made));
  expect((await api.stopped(runId)).status).toBe('completed');
  expect(await firings(made)).toHaveLength(1);
  expect(await inTemporal(live)).not.toBeNull();
});
