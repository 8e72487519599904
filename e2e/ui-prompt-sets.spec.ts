import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { startBrowser, startModelServer, startStack } from '@pxchat/testing';
import { button, menu } from './ui-steps';

let stack, server, browser, api;

beforeAll(async () => {
  [stack, server, browser] = await Promise.all([startStack(), startModelServer(), startBrowser()]);
  api = stack.api;
  await api.useModels(server.url);
});
afterEach(() => browser.closeTabs());
afterAll(() => Promise.all([stack?.close(), server?.close(), browser?.close()]));

test('pasted questions become a set, which is edited, run as an A/B test, archived and restored', async () => {
  await api.post('/models', { name: 'strong', model: 'strong', baseUrl: server.url, prices: { input: 3, output: 9 } });
  await api.post('/agents/default/branches', { name: 'stronger-model' });
  await api.ok('PUT', '/agents/default/setup', { branch: 'stronger-model', setup: { model: 'strong' } });
  const tab = await browser.open(api, '/evals/prompt-sets');
  const { page } = tab;
  const dialog = page.getByRole('dialog');
  const prompts = async () =>
    (await api.get('/suites/billing-faq/cases')).items.map((one) => [one.prompt, one.expected]);

  await page.getByText('No prompt sets yet').waitFor();
  await tab.contactSheet('sets-empty');
  await button(page, 'New prompt set').first().click();
  await dialog.getByLabel('Name').fill('Billing FAQ');
  await dialog.getByLabel('Prompts').fill('One\n\tAn expectation alone');
  await button(page, 'Create').click();
  await dialog.getByText('Row 2 must be a prompt').waitFor();
  const markup = '<img src=x onerror=alert(1)>';
  await dialog
    .getByLabel('Prompts')
    .fill(`基本料金はいくらですか？\t月額 1,200 円\n\n"Two\nlines [[bad agent]]"\t\n${markup}\n`);
  await dialog.getByText('3 prompts, 1 with an expectation').waitFor();
  await tab.checkAccessibility();
  await tab.contactSheet('sets-new');
  await button(page, 'Create').click();

  await page.getByText(markup).waitFor();
  await menu(page, `Actions: ${markup}`, 'Delete');
  await button(page, 'Delete').click();
  await page.getByText('2 prompts').waitFor();
  await button(page, 'Add prompts').click();
  await dialog.getByLabel('Prompts').fill('What does "kWh" mean?');
  await button(page, 'Add').click();
  await menu(page, 'Actions: What does "kWh" mean?', 'Edit');
  await dialog.getByLabel('Expectation').fill('A kilowatt-hour');
  await button(page, 'Save').click();
  await page.getByRole('cell', { name: 'A kilowatt-hour' }).waitFor();
  expect(await prompts()).toEqual([
    ['基本料金はいくらですか？', '月額 1,200 円'],
    ['Two\nlines [[bad agent]]', null],
    ['What does "kWh" mean?', 'A kilowatt-hour'],
  ]);

  const setPage = page.url();
  await button(page, 'Run').click();
  await dialog.getByLabel('A/B').check();
  await dialog.getByText('18 answers will be asked for').waitFor();
  await tab.contactSheet('sets-run');
  await button(page, 'Start').click();
  await page.waitForURL(/\/runs\//);
  const run = await api.stopped(page.url().split('/').at(-1));
  expect(run).toMatchObject({ grading: 'accuracy', samples: 3, gate: { verdict: 'pass' } });
  await page.goto(setPage);
  await page.getByText('66.7%').waitFor();
  await page.getByText('default@stronger-model').waitFor();
  await tab.checkAccessibility();
  await tab.contactSheet('sets-page');

  await menu(page, 'Actions: Billing FAQ', 'Archive');
  await button(page, 'Archive').click();
  await button(page, 'Restore').waitFor();
  await page.goto(`${api.url}/evals/prompt-sets?archived=true`);
  await page.getByRole('link', { name: 'Billing FAQ' }).waitFor();
  await tab.contactSheet('sets-list');
  await page.getByRole('link', { name: 'Billing FAQ' }).click();
  await button(page, 'Restore').click();
  await button(page, 'Run').waitFor();
  expect(await api.get('/prompt-sets')).toMatchObject([{ slug: 'billing-faq', is_archived: false }]);
});
