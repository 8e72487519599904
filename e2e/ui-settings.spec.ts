import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { serve, startBrowser, startModelServer, startStack } from '@pxchat/testing';
import { answer, button, field, menu, region, save } from './ui-steps';

let stack, api, model, browser;

beforeAll(async () => {
  [stack, model, browser] = await Promise.all([startStack({ parts: ['api'] }), startModelServer(), startBrowser()]);
  api = stack.api;
  await api.useModels(model.url);
});
afterEach(() => browser.closeTabs());
afterAll(() => Promise.all([stack?.close(), model?.close(), browser?.close()]));

test('a criteria set is duplicated, made stricter and the default, and a poor judge is found out', async () => {
  const tab = await browser.open(api, '/evals/criteria');
  const { page } = tab;
  await button(page, 'Duplicate').click();
  await field(page.getByRole('dialog'), 'Name').fill('Strict');
  await answer(page, 'Create');
  await page.getByRole('heading', { name: 'Strict' }).waitFor();
  await field(page, 'Total').fill('26');
  await button(page, 'Save').click();
  await page.getByText('Enter 25 or less.').waitFor();
  await field(page, 'Total').fill('23');
  await page.getByRole('switch', { name: 'Format gate' }).check();
  await field(page, 'Longest answer').fill('1,200');
  await button(page, /^Style/).click();
  await field(page, 'Score 5').fill('です・ます調で簡潔');
  await save(page);
  await button(page, 'Make the default').click();
  await button(page, 'Make the default').waitFor({ state: 'detached' });

  await button(page, 'Run the check').click();
  await region(page, 'Judge check').getByText('“judge” got only').waitFor();
  await tab.checkAccessibility();
  await tab.contactSheet('criteria', undefined, 2600);
  const { name, criteria } = (await api.get('/criteria')).find(({ isDefault }) => isDefault);
  expect([name, criteria.axes.style.anchors[4]]).toEqual(['Strict', 'です・ます調で簡潔']);
  expect(criteria).toMatchObject({ minTotal: 23, formatGate: { enabled: true, maxChars: 1200 } });
});

test('a webhook shows its secret once, is tested and is deleted', async () => {
  const received = [];
  const receiver = await serve((_, body, response) => response.end(String(received.push(JSON.parse(body)))));
  const tab = await browser.open(api, '/evals/webhooks');
  const { page } = tab;
  await tab.contactSheet('webhooks-empty');
  await button(page, 'Add webhook').click();
  await field(page, 'Name').fill('QA channel');
  await field(page, 'Address').fill(`${receiver.url}/private-path`);
  await tab.checkAccessibility();
  await tab.contactSheet('webhooks-add');
  await button(page, 'Save').click();
  expect(await field(page, 'Signing secret').inputValue()).toMatch(/^whsec_/);
  await answer(page, 'Done');
  await button(page, 'Send a test').click();
  await page.getByText('Delivered').waitFor();
  await tab.checkAccessibility();
  await tab.contactSheet('webhooks-full');
  expect(received).toMatchObject([{ text: expect.any(String) }]);
  expect(await page.content()).not.toMatch(/whsec_|private-path/);

  await menu(page, 'Actions: QA channel', 'Delete');
  await answer(page, 'Delete');
  await page.getByText('No webhooks yet').waitFor();
  await receiver.close();
});

test('the workspace asks before a retention erases answers', async () => {
  const tab = await browser.open(api, '/evals/workspace');
  const { page } = tab;
  await field(page, 'Keep answers for').fill('30');
  await page.getByRole('switch', { name: 'Pause all evals' }).check();
  await tab.checkAccessibility();
  await tab.contactSheet('workspace');
  await button(page, 'Save').click();
  await answer(page, 'Cancel');
  expect(await api.get('/settings')).toMatchObject({ retentionDays: null, evalsPaused: false });
  await button(page, 'Save').click();
  await answer(page, 'Save and erase');
  await page.getByText('Unsaved changes').waitFor({ state: 'detached' });
  expect(await api.get('/settings')).toMatchObject({ retentionDays: 30, evalsPaused: true });
});
