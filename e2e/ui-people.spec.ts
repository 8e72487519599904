import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { ALL_VIEWS, Rest, startBrowser, startStack } from '@pxchat/testing';
import { menu } from './ui-steps';

let stack, api, browser;

beforeAll(async () => {
  [stack, browser] = await Promise.all([startStack({ parts: ['api'] }), startBrowser()]);
  api = stack.api;
});
afterEach(() => browser.closeTabs());
afterAll(() => Promise.all([stack?.close(), browser?.close()]));

test('an admin adds a person, who signs in with the link, and then changes and deactivates them', async () => {
  const name = '佐藤 <b>花子</b>';
  const tab = await browser.open(api, '/evals/people');
  const { page } = tab;
  const dialog = page.getByRole('dialog');
  await tab.contactSheet('people-first');
  await page.getByRole('button', { name: 'Add person' }).click();
  await dialog.getByLabel('Name').fill(name);
  await dialog.getByLabel('Email address').fill('hanako@');
  await dialog.getByRole('radio', { name: 'Querier' }).check();
  await dialog.getByRole('button', { name: 'Add person' }).click();
  await dialog.locator('[aria-invalid=true]').waitFor();
  await tab.checkAccessibility();
  await tab.contactSheet('people-add');
  await dialog.getByLabel('Email address').fill('hanako@example.com');
  await dialog.getByRole('button', { name: 'Add person' }).click();
  const link = await page.getByRole('textbox', { name: 'Sign-in link' }).inputValue();
  await tab.contactSheet('people-link');
  await page.getByRole('button', { name: 'Done' }).click();

  const guest = await browser.open(api, link, { token: null });
  await guest.page.waitForURL(/\/evals$/);
  const identity = () => guest.page.request.get('/api/me');
  expect(await (await identity()).json()).toMatchObject({ name, role: 'querier' });

  const row = page.getByRole('row', { name });
  await menu(page, `Actions: ${name}`, 'Edit');
  await dialog.getByRole('radio', { name: 'Viewer' }).check();
  await dialog.getByRole('button', { name: 'Save' }).click();
  await row.getByText('Viewer').waitFor();
  await menu(page, `Actions: ${name}`, 'Deactivate');
  await dialog.getByRole('button', { name: 'Deactivate' }).click();
  await row.getByText('Deactivated').waitFor();
  expect((await identity()).status()).toBe(401);

  const { id } = await api.post('/people', { name: 'Alex Morgan', email: 'alex.morgan@example.com', role: 'admin' });
  await api.post('/keys', { name: 'Laptop', role: 'querier', personId: id, expiresInDays: 90 });
  await api.post('/keys', { name: 'Release pipeline', role: 'querier', scope: 'organization' });
  await api.ok('DELETE', `/keys/${(await api.post('/keys', { name: 'Old script', role: 'admin' })).id}`);
  await page.goto('/evals/people?keys=all');
  await page.getByRole('row', { name: 'Old script' }).getByText('Revoked').waitFor();
  await tab.show({ scheme: 'dark' });
  await tab.checkAccessibility();
  await tab.contactSheet('people-full', ALL_VIEWS);
});

test('a viewer on a phone, in Japanese, makes a key that works and revokes it', async () => {
  const { link } = await api.post('/people', { name: '鈴木 一郎' });
  const tab = await browser.open(api, '/evals/people', { token: link.url.split('#')[1], language: 'ja', width: 390 });
  const { page } = tab;
  const dialog = page.getByRole('dialog');
  await page.getByText('有効なキーはありません').waitFor();
  expect(await page.getByRole('button', { name: 'ユーザーを追加' }).count()).toBe(0);
  await tab.contactSheet('keys-empty');
  await page.getByRole('button', { name: 'キーを作成' }).click();
  await dialog.getByLabel('名前').fill('ノート PC');
  expect(await dialog.getByRole('radio').count()).toBe(1);
  await tab.contactSheet('keys-create');
  await dialog.getByRole('button', { name: 'キーを作成' }).click();
  const withKey = new Rest(api.url, await page.getByRole('textbox', { name: 'API キー' }).inputValue());
  await tab.checkAccessibility();
  await tab.contactSheet('keys-created');
  expect(await withKey.get('/me')).toMatchObject({ name: '鈴木 一郎', role: 'viewer' });

  await page.getByRole('button', { name: '完了' }).click();
  await menu(page, '操作: ノート PC', '失効させる');
  await dialog.getByRole('button', { name: '失効させる' }).click();
  await page.getByText('有効なキーはありません').waitFor();
  expect((await withKey.send('GET', '/me')).status).toBe(401);
});
