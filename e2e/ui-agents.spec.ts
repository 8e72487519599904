import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { startBrowser, startModelServer, startStack, until } from '@pxchat/testing';
import { choose, save } from './ui-steps';

let stack, api, model, browser;

function setupOf(agent, query = '') {
  return api.get(`/agents/${agent}/setup?${query}`);
}

function click(scope, name, role = 'button') {
  return scope.getByRole(role, { name, exact: true }).first().click();
}

beforeAll(async () => {
  [stack, model, browser] = await Promise.all([startStack(), startModelServer(), startBrowser()]);
  api = stack.api;
  await api.useModels(model.url);
  await api.post('/models', { name: 'newer', model: 'newer', baseUrl: model.url });
  await api.importCases('faq', ['One [[bad agent]]', 'Two']);
});
afterEach(() => browser.closeTabs());
afterAll(() => Promise.all([browser?.close(), stack?.close(), model?.close()]));

test('an admin registers a signal and builds an agent in the form', async () => {
  const tab = await browser.open(api, '/evals/signals');
  const { page } = tab;
  const dialog = page.getByRole('dialog');
  await page.getByText('No signals yet').waitFor();
  await tab.contactSheet('signals-empty');
  await click(page, 'Add signal');
  await dialog.getByLabel('Name').fill('handoff');
  await dialog.getByLabel('When it is sent').fill('When they ask for a <b>person</b>.');
  await click(dialog, 'Save');
  await page.getByRole('cell', { name: 'When they ask for a <b>person</b>.' }).waitFor();
  await tab.checkAccessibility();

  await page.goto('/evals/agents/new');
  await page.getByLabel('Name', { exact: true }).fill('support');
  await page.getByLabel('System prompt').fill('Be brief.');
  await page.getByRole('checkbox', { name: 'handoff' }).check();
  await click(page, 'Add topic');
  await dialog.getByLabel('Name', { exact: true }).fill('orders');
  await dialog.getByLabel('CSV file').fill('orders.csv');
  await dialog.getByLabel('Column name').fill('amount');
  await choose(page, 'Type', 'Number');
  await tab.checkAccessibility();
  await tab.contactSheet('agents-topic');
  await click(dialog, 'Apply');
  await page.getByText('/sources/orders.csv does not exist.').waitFor();
  await tab.contactSheet('agents-new');
  await click(page, 'Add agent');
  await page.getByRole('heading', { name: 'support' }).waitFor();

  expect((await setupOf('support')).setup).toMatchObject({
    systemPrompt: 'Be brief.',
    tools: ['signal', 'query'],
    signals: ['handoff'],
    topics: [{ name: 'orders', table: 'orders.csv', fields: { amount: { type: 'number' } } }],
  });
});

test('a querier branches an agent and A/Bs it, and an admin merges it', async () => {
  const { id } = await api.post('/agents', { name: 'helper', setup: { systemPrompt: 'Be brief.' } });
  const { token } = await api.post('/keys', { name: 'qa', role: 'querier' });
  const tab = await browser.open(api, '/evals/agents', { token });
  const { page } = tab;
  await click(page, 'helper', 'link');
  await page.getByText('Only an admin changes the main line').waitFor();
  expect(await page.getByLabel('System prompt').isEditable()).toBe(false);

  await click(page, 'New branch');
  await page.getByLabel('Branch name').fill('newer model');
  await click(page, 'Create');
  await page.getByRole('heading', { name: 'newer model' }).waitFor();
  await choose(page, 'Model', 'newer');
  await click(page, 'YAML', 'tab');
  const yaml = page.getByLabel('The setup as YAML');
  await yaml.fill((await yaml.inputValue()).replace('Be brief.', 'Be kind.'));
  await save(page);
  await tab.checkAccessibility();

  await click(page, 'A/B against main');
  await tab.contactSheet('agents-ab');
  await click(page, 'Start run');
  await page.waitForURL(/\/evals\/runs\//);
  const run = await api.stopped(new URL(page.url()).pathname.split('/')[3]);
  expect(run.variants.map(({ label, counts }) => [label, counts.passed, counts.planned])).toEqual([
    ['helper', 3, 6],
    ['helper@newer model', 6, 6],
  ]);

  const admin = await browser.open(api, '/evals/agents');
  await click(admin.page, 'newer model', 'link');
  await click(admin.page, 'Merge into main');
  const dialog = admin.page.getByRole('dialog');
  await dialog.locator('ins', { hasText: 'Be kind.' }).waitFor();
  await admin.checkAccessibility();
  await admin.contactSheet('agents-merge');
  await click(dialog, 'Merge into main');
  await admin.page.waitForURL(`**/evals/agents/${id}`);
  expect((await setupOf('helper')).setup).toMatchObject({ systemPrompt: 'Be kind.', model: 'newer' });
});

test('edits are not lost to a link, to broken YAML or to someone else’s save', async () => {
  const { id } = await api.post('/agents', { name: 'shared', setup: { systemPrompt: 'First' } });
  const tab = await browser.open(api, `/evals/agents/${id}`);
  const { page } = tab;
  const prompt = page.getByLabel('System prompt');
  await prompt.fill('Mine');
  await click(page, 'Manage signals', 'link');
  await click(page, 'Keep editing');

  await click(page, 'YAML', 'tab');
  await page.getByLabel('The setup as YAML').fill('tools: [');
  await page.getByText('This is not valid YAML').waitFor();
  await tab.contactSheet('agents-yaml');
  await click(page, 'Form', 'tab');
  await click(page, 'Go back to the last readable state');
  expect(await prompt.inputValue()).toBe('Mine');

  tab.allow(/status of 409/);
  await api.ok('PUT', '/agents/shared/setup', { setup: { systemPrompt: 'Theirs' } });
  await click(page, 'Save');
  await click(page, 'Keep my edits in its place');
  await save(page);
  expect(await setupOf('shared')).toMatchObject({ version: 3, setup: { systemPrompt: 'Mine' } });

  await click(page, 'Versions', 'tab');
  await click(page, 'Version 2');
  await page.locator('ins', { hasText: 'Theirs' }).waitFor();
  await tab.checkAccessibility();
  await tab.contactSheet('agents-versions');
  await click(page, 'Load into the editor');
  await until(async () => (await prompt.inputValue()) === 'Theirs');
});

test('an external agent is added in Japanese on a phone, and its secret is not shown again', async () => {
  const tab = await browser.open(api, '/evals/agents/new', { language: 'ja', scheme: 'dark', width: 390 });
  const { page } = tab;
  await page.getByLabel('名前', { exact: true }).fill('社内ボット');
  await page.getByRole('radio', { name: 'HTTP サービス' }).check();
  await page.getByLabel('URL', { exact: true }).fill('bot.example.com');
  await click(page, 'エージェントを追加');
  await page.getByText('https:// または http://').waitFor();
  await page.getByLabel('URL', { exact: true }).fill(model.url);
  await page.getByLabel('ヘッダー', { exact: true }).fill('{"Authorization": "Bearer hunter2"}');
  await click(page, 'エージェントを追加');
  await page.getByRole('heading', { name: '社内ボット' }).waitFor();

  expect(await page.getByLabel('ヘッダー', { exact: true }).inputValue()).toMatch(/Bearer \$\{STORED_/);
  await tab.checkAccessibility();
  await tab.contactSheet('agents-external');
});

test('an admin makes an agent the default and disables a signal that it uses', async () => {
  for (const name of ['handoff', 'open_moving_form', 'show_outage_map']) {
    await api.post('/signals', { name: `demo.${name}`, description: 'お客さまが希望したときに送ります。' });
  }
  const { id } = await api.post('/agents', {
    name: 'komorebi',
    yaml: readFileSync('examples/demo/agents/candidate.yaml', 'utf8'),
  });
  await api.post('/agents/komorebi/branches', { name: 'shorter-answers' });
  const tab = await browser.open(api, `/evals/agents/${id}`, { scheme: 'dark' });
  const { page } = tab;
  await page.getByLabel('System prompt').waitFor();
  const { setup } = await setupOf('komorebi');
  await api.ok('PUT', '/agents/komorebi/setup', { setup: { ...setup, systemPrompt: 'Saved elsewhere' } });
  await click(page, 'Actions: komorebi');
  await click(page, 'Make default', 'menuitem');
  await click(page.getByRole('dialog'), 'Make default');
  await page.getByText('Default', { exact: true }).waitFor();
  await until(async () => (await page.getByLabel('System prompt').inputValue()) === 'Saved elsewhere');
  await tab.checkAccessibility();
  await tab.contactSheet('agents-editor');

  await click(page.getByRole('main'), 'Agents', 'link');
  await page.getByRole('link', { name: 'rag-only' }).waitFor();
  await tab.checkAccessibility();
  await tab.contactSheet('agents-list');

  await page.goto('/evals/signals');
  await page.getByRole('switch', { name: 'Enabled: demo.handoff' }).press('Space');
  await click(page.getByRole('dialog'), 'Disable');
  await page.getByRole('switch', { name: 'Enabled: demo.handoff', checked: false }).waitFor();
  await tab.contactSheet('signals-full');
  expect((await api.get('/agents/komorebi')).isDefault).toBe(true);
  expect((await api.get('/signals')).filter(({ isActive }) => !isActive)).toMatchObject([{ name: 'demo.handoff' }]);
});
