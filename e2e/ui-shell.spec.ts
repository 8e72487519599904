import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { startBrowser, startStack } from '@pxchat/testing';

let stack, browser;

beforeAll(async () => {
  [stack, browser] = await Promise.all([startStack({ parts: ['api'] }), startBrowser()]);
});
afterEach(() => browser.closeTabs());
afterAll(() => Promise.all([stack?.close(), browser?.close()]));

test('signing in keeps the address, and the chosen language outlives a reload', async () => {
  const tab = await browser.open(stack.api, '/evals/runs', { token: null });
  const { page } = tab;
  await tab.contactSheet('sign-in');
  await page.getByLabel('API key').fill(stack.api.token);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByText('No runs yet').waitFor();
  await tab.checkAccessibility();
  await tab.contactSheet('runs-empty');

  await page.getByRole('button', { name: '日本語' }).click();
  await page.reload();
  await page.getByText('ランはまだありません').waitFor();
  expect(await page.title()).toBe('ラン · PXChat Evals');
});
