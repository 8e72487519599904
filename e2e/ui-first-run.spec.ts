import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { freePort } from '@pxchat/config';
import { startBrowser, startModelServer, startStack } from '@pxchat/testing';
import { answer, button, choose, chooseFile, field, link, menu, openedRun, region, shipAnswerIs } from './ui-steps';

// One team's first day: each test goes on from where the one before it stopped.

const KEY = 'a-key-that-is-pasted';

let stack, api, model, browser;

beforeAll(async () => {
  [stack, model, browser] = await Promise.all([startStack(), startModelServer(), startBrowser()]);
  api = stack.api;
});
afterEach(() => browser.closeTabs());
afterAll(() => Promise.all([stack?.close(), model?.close(), browser?.close()]));

test('the demo is no progress, and the guide leads to the team’s own cases', async () => {
  await api.importCases('komorebi-demo', ['Hello']);
  const tab = await browser.open(api, '/evals');
  const { page } = tab;
  const guide = region(page, 'From the demo to your own agent');
  await guide.getByText('0 of 4 steps done').waitFor();
  await link(guide, 'Import a file').click();
  await chooseFile(
    page,
    'Billing.csv',
    'id,question,tags\ndue,When is it due?,bills\nplan,Which plan? [[bad]],plans\n',
  );
  await button(page, 'Import 2 cases').click();
  await page.waitForURL(/suites\/billing\/cases/);
  // The address changes first, while the preview still shows the same words.
  await link(page, 'When is it due?').waitFor();
  await tab.settled();

  tab.allow(/status of 422/);
  await link(page, 'New run').click();
  await page.getByText('No model is set to answer.').waitFor();
  await button(page, 'Start run').click();
  await region(page, 'This run').getByRole('alert').nth(1).waitFor();
  await tab.contactSheet('new-run-blocked');
  expect((await api.get('/runs')).total).toBe(0);
});

test('a model is connected after a wrong address, and its key is never shown again', async () => {
  const tab = await browser.open(api, '/internals/models');
  const { page } = tab;
  const dialog = page.getByRole('dialog');
  const describe = async (id, url) => {
    await choose(page, 'Provider', 'Other OpenAI-compatible server');
    await field(dialog, 'Base URL').fill(url);
    await dialog.getByRole('combobox', { name: 'Model ID' }).fill(id);
    await dialog.getByLabel('API key').fill(KEY);
  };
  await page.getByText('No model is connected yet').waitFor();
  await tab.contactSheet('models-empty');
  await button(page, 'Connect a model').click();
  await describe('agent', `http://127.0.0.1:${await freePort()}/v1`);
  for (const role of ['Judge', 'Accuracy judge']) await dialog.getByLabel(role, { exact: true }).uncheck();
  await field(dialog, 'Input').fill('1');
  await field(dialog, 'Output').fill('2');
  await button(dialog, 'Save and test').click();
  await dialog.getByText('Saved, but the connection test failed').waitFor();
  await tab.checkAccessibility();
  await tab.contactSheet('models-dialog');
  await field(dialog, 'Base URL').fill(model.url);
  await dialog.getByText('Paste it again.').waitFor();
  await dialog.getByLabel('API key').fill(KEY);
  await answer(page, 'Save and test');

  await link(page, 'Overview').click();
  await link(page, 'Choose the defaults').click();
  await button(page, 'Connect a model').click();
  await describe('judge', model.url);
  await answer(page, 'Save and test');
  await button(page, 'Test judge').click();
  await page.getByText('Answered in').waitFor();
  await tab.checkAccessibility();
  await tab.contactSheet('models-full');

  expect(await page.content()).not.toContain(KEY);
  expect((await api.get('/models')).filter(({ hasStoredKey }) => hasStoredKey)).toMatchObject([
    { name: 'agent', defaultFor: ['chat'], prices: { input: 1, output: 2 } },
    { name: 'judge', defaultFor: expect.arrayContaining(['judge', 'accuracy-judge']) },
  ]);
});

test('a first run is checked, started, reviewed and pinned, which ends the guide', async () => {
  const tab = await browser.open(api, '/evals?suite=billing');
  const { page } = tab;
  const guide = region(page, 'From the demo to your own agent');
  await guide.getByText('2 of 4 steps done').waitFor();
  await tab.contactSheet('first-run');
  await link(guide, 'New run').click();
  await page.getByText('2 active cases match').waitFor();
  await button(page, 'Check now').click();
  await region(page, 'Readiness').getByText('Worker').waitFor();
  await field(page, 'Note').fill('First try');
  await tab.checkAccessibility();
  await tab.contactSheet('new-run');
  await button(page, 'Start run').click();
  const id = await openedRun(page);
  await shipAnswerIs(page, 'Not ready to ship.');

  await link(page, /^Review/)
    .first()
    .click();
  await page.getByRole('heading', { name: 'plan', exact: true }).waitFor();
  await tab.settled();
  await page.keyboard.press('p');
  await page.keyboard.press('Control+Enter');
  await shipAnswerIs(page, 'Ready to ship.');
  await button(page, 'Set as baseline').click();
  await answer(page, 'Set as baseline');
  await page.getByText('This run is now the baseline').waitFor();
  expect(await api.get('/suites/billing')).toMatchObject({ baselineRunId: id });
  expect(await api.get(`/runs/${id}`)).toMatchObject({ description: 'First try', counts: { passed: 2 } });

  await link(page, 'Overview').click();
  await region(page, 'Latest run').getByText('2 of 2 passed').waitFor();
  await guide.waitFor({ state: 'detached' });
});

test('run settings are saved as a preset, which is scheduled, edited and started', async () => {
  const tab = await browser.open(api, '/evals/suites/billing/runs/new');
  const { page } = tab;
  const dialog = page.getByRole('dialog');
  await page.getByText('One by one').click();
  await page.getByRole('checkbox', { name: 'Select due' }).check();
  await field(page, 'Samples').fill('２');
  await button(page, 'Save as a preset').click();
  await field(dialog, 'Preset name').fill('Nightly');
  await answer(page, 'Save');
  await page.waitForURL(/preset=Nightly/);

  await link(page, 'Presets').click();
  const card = region(page, 'Nightly');
  await button(card, 'Add schedule').click();
  await dialog.getByText('Weekly').click();
  await choose(page, 'Day', 'Friday');
  await dialog.getByLabel('Time', { exact: true }).fill('07:30');
  await tab.checkAccessibility();
  await tab.contactSheet('schedule');
  await answer(page, 'Save');
  await card.getByText('Every Friday at 07:30').waitFor();
  await tab.checkAccessibility();
  await tab.contactSheet('presets');
  await card.getByRole('switch').press('Space');
  await card.getByText('Paused').waitFor();
  expect(await api.get('/schedules')).toMatchObject([
    { preset: 'Nightly', weekday: 'friday', time: '07:30', timeZone: 'Asia/Tokyo', enabled: false },
  ]);

  await link(card, 'Edit').click();
  await page.getByText('By filter').click();
  await button(page, 'Add variant').click();
  await choose(page, 'Model', 'offline', page.getByRole('group', { name: 'Variant 2' }));
  await tab.checkAccessibility();
  await tab.contactSheet('preset-form');
  await button(page, 'Save').click();
  await card.getByText('All active cases').waitFor();
  await button(card, 'Start').click();
  expect(await api.stopped(await openedRun(page))).toMatchObject({ samples: 2, counts: { planned: 8 } });

  await page.goBack();
  await menu(page, 'Actions: Nightly', 'Delete');
  await answer(page, 'Delete');
  await card.waitFor({ state: 'detached' });
  expect(await api.get('/schedules')).toEqual([]);
});

test('a case shows how it did in each run, and the suite lets go of its baseline', async () => {
  const tab = await browser.open(api, '/evals/suites/billing/cases/edit?key=due');
  const { page } = tab;
  await link(region(page, 'History'), '#1').click();
  await page.getByRole('dialog').getByText('When is it due?').waitFor();
  await page.goto('/evals/suites/billing/settings');
  await button(page, 'Unpin').click();
  await answer(page, 'Unpin');
  await page.getByText('None is pinned.').waitFor();
  expect((await api.get('/suites/billing')).baselineRunId).toBeNull();
});
