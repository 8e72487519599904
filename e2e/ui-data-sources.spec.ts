import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { ALL_VIEWS, startBrowser, startStack, zipOf } from '@pxchat/testing';

const PAGE = '/evals/data-sources';
const TOKEN = 'a-token-for-the-data-sources';
const MARKUP = '<img src="x" onerror="document.title = 1"><script>document.title = 1</script><b>bold</b>';
const WIKI = {
  'ja/料金プラン.md':
    '# 料金プラン\n\n基本料金は月額千円です。消費税を含みます。\n\n## 割引\n\nガスとセットで契約すると、基本料金が割引になります。',
  'ja/引っ越し.md': '# 引っ越し\n\nお引っ越しの手続きは三日前までにお願いします。',
  'en/outages.md': '# Outages\n\nReport a blackout on 0120-555.',
  'banner.html': MARKUP,
};

let stack, browser;

async function choose(page, name: string, buffer: Buffer): Promise<void> {
  await page.getByLabel('ZIP archive').setInputFiles({ name, mimeType: 'application/zip', buffer });
  await page.getByText(name, { exact: true }).waitFor();
}

const click = (page, name: string | RegExp) => page.getByRole('button', { name, exact: true }).click();

beforeAll(async () => {
  [stack, browser] = await Promise.all([
    startStack({ env: { PXCHAT_DATA_SOURCES_ADMIN_TOKEN: TOKEN } }),
    startBrowser(),
  ]);
});
afterEach(() => browser.closeTabs());
afterAll(() => Promise.all([stack?.close(), browser?.close()]));

test('a first-time admin switches writes on, uploads a wiki, reads it and searches it', async () => {
  const tab = await browser.open(stack.api, PAGE);
  const { page } = tab;
  await page.getByText('Switch on “Allow writes”').waitFor();
  await tab.checkAccessibility();
  await tab.contactSheet('sources-empty', ALL_VIEWS);

  await page.getByRole('switch', { name: 'Allow writes' }).click();
  await click(page, 'Upload a ZIP');
  await choose(page, 'wiki.zip', zipOf(WIKI));
  await page.getByRole('combobox', { name: 'Into the folder' }).fill('wiki');
  await click(page, 'Import');
  await page.getByText('4 of 4 indexed').waitFor();

  await click(page, /^banner\.html/);
  await page.getByText(MARKUP, { exact: true }).waitFor();
  expect(await page.getByRole('group', { name: 'Preview' }).locator('img, script, b').count()).toBe(0);

  await page.getByRole('searchbox').fill('基本料金');
  await page.getByRole('button', { name: '/sources/wiki/ja/料金プラン.md' }).first().click();
  await page.reload();
  await page.getByRole('group', { name: 'Preview' }).getByText('消費税を含みます').waitFor();
  await page.getByRole('button', { name: /^引っ越し\.md/ }).waitFor();
  await tab.checkAccessibility();
  await tab.contactSheet('sources-full', ALL_VIEWS);
});

test('a bad archive is explained, names in another encoding are asked about, and a revision is taken back', async () => {
  const tab = await browser.open(stack.api, PAGE);
  const { page } = tab;
  tab.allow(/status of 400/);
  await click(page, 'Upload a ZIP');
  await page.getByLabel('Then index the folder').uncheck();
  await choose(page, 'bad.zip', zipOf({ 'good.md': 'text', 'logo.png': '\0', 'map.pdf': '\0' }));
  await click(page, 'Import');
  await page.getByText('"logo.png" is binary').waitFor();
  await tab.checkAccessibility();
  await tab.contactSheet('sources-upload');

  await choose(page, 'latin.zip', zipOf([{ name: Buffer.from('café.md', 'latin1'), content: 'Open at nine.' }]));
  await click(page, 'Import');
  expect(await page.getByRole('combobox', { name: 'Encoding' }).inputValue()).toBe('windows-1252');
  await click(page, 'Import');
  await page.getByRole('button', { name: /^café\.md/ }).waitFor();
  await page.getByText('Not indexed: 1').click();
  await tab.contactSheet('sources-behind');

  await click(page, 'Remove wiki');
  await click(page, 'Remove');
  await page.getByText('removed from /sources: 4').waitFor();

  const [, , first] = (await stack.api.get('/data-sources')).revisions;
  await click(page, `Actions: ${first.id}`);
  await page.getByRole('menuitem', { name: 'Make it active' }).click();
  await page.getByText('Up to date').waitFor();
  await click(page, 'Prune inactive revisions');
  await click(page, 'Prune');
  await page.getByText('Inactive: 0 of at most 3').waitFor();
  expect((await stack.api.get('/data-sources')).revisions).toMatchObject([{ id: first.id }]);
});

test('a viewer gets in with the admin token, which is kept in sessionStorage alone', async () => {
  const { token } = await stack.api.post('/keys', { name: 'viewer', role: 'viewer' });
  const tab = await browser.open(stack.api, PAGE, { token });
  const { page } = tab;
  tab.allow(/status of 401/);
  const field = page.getByLabel('Admin token', { exact: true });
  await field.fill('ちがうトークン');
  await click(page, 'Continue');
  await page.getByText('does not accept this token').waitFor();
  await tab.checkAccessibility();
  await tab.contactSheet('sources-token');

  await field.fill(TOKEN);
  await click(page, 'Continue');
  await page.getByText('4 of 4 indexed').waitFor();
  await page.reload();
  await page.getByText('4 of 4 indexed').waitFor();
  expect(JSON.stringify([await page.context().storageState(), page.url()])).not.toContain(TOKEN);
  expect(await page.evaluate('Object.values(sessionStorage)')).toContain(TOKEN);
  await click(page, 'Forget the token');
  await field.waitFor();
  expect(await page.evaluate('Object.values(sessionStorage)')).not.toContain(TOKEN);
});
