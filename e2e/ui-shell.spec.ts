import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { startBrowser, startStack } from '@pxchat/testing';

let stack, browser;

beforeAll(async () => {
  [stack, browser] = await Promise.all([startStack(), startBrowser()]);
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

test('a one-time link signs in and lands on an overview that says what to do next', async () => {
  const { url } = await stack.api.post('/sign-in-links');
  const tab = await browser.open(stack.api, `/evals/sign-in${new URL(url).hash}`, { token: null });
  await tab.page.getByRole('heading', { name: 'Overview' }).waitFor();
  await tab.page.getByRole('region', { name: 'Readiness' }).getByText('Needs attention').waitFor();
  expect(new URL(tab.page.url()).hash).toBe('');
  await tab.checkAccessibility();
  await tab.contactSheet('overview-empty');
});

test('every link of the navigation opens its page, and none is wider than a phone', async () => {
  await stack.api.importCases('linked', ['Hello']);
  const tab = await browser.open(stack.api, '/evals/help', { width: 390 });
  const { page } = tab;
  const links = page.getByRole('dialog').getByRole('link').and(page.locator(':not([href="/chat"])'));
  await page.getByRole('button', { name: 'Menu' }).click();
  await links.and(page.locator('[href*="/linked/"]')).first().waitFor();
  const paths = await links.evaluateAll((all) => all.map((link) => link.getAttribute('href')));
  expect(paths).toHaveLength(17);
  await page.keyboard.press('Escape');
  for (const path of paths) {
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await page.getByRole('button', { name: 'Menu' }).click();
    await links.and(page.locator(`[href="${path}"]`)).click();
    await page.waitForURL((url) => url.pathname + url.hash === path);
    await tab.settled();
    expect([path, await page.evaluate('document.documentElement.scrollWidth')]).toEqual([path, 390]);
  }
});

test('the guide has its parts in Japanese, and an unknown address leads home', async () => {
  const tab = await browser.open(stack.api, '/evals/help', { language: 'ja', scheme: 'dark' });
  const { page } = tab;
  await tab.checkAccessibility();
  expect(await page.getByRole('heading', { level: 2 }).allTextContents()).toEqual([
    '評価の進め方',
    'ケースの書き方',
    '結果の読み方',
    'トラブルシューティング',
    '用語集',
  ]);
  await tab.contactSheet('help');

  await page.goto('/evals/nowhere');
  await page.getByRole('link', { name: '概要へ戻る' }).click();
  await page.getByRole('heading', { name: '概要', exact: true }).waitFor();
});

test('a session that ends asks for a sign-in over the page, which keeps what was typed', async () => {
  const tab = await browser.open(stack.api, '/evals/runs');
  const { page } = tab;
  tab.allow(/status of 401/);
  await tab.settled();
  await page.context().clearCookies();
  await page.getByLabel('Search runs').fill('nightly');
  const dialog = page.getByRole('dialog', { name: 'Your session has ended' });
  await dialog.getByLabel('API key').fill(stack.api.token);
  await dialog.getByRole('button', { name: 'Sign in' }).click();
  await dialog.waitFor({ state: 'detached' });
  await page.getByText('Nothing matches these filters').waitFor();
  expect(await page.getByLabel('Search runs').inputValue()).toBe('nightly');
});
