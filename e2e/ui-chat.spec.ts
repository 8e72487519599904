import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { freePort } from '@pxchat/config';
import { serve, startBrowser, until } from '@pxchat/testing';
import { startChatWorld } from './chat.fixture';

const SIGNAL = '[[tool signal {"name":"open_billing","payload":{"month":4}}]]';

let world, browser, chat, host;
beforeAll(async () => {
  const port = await freePort();
  chat = `http://127.0.0.1:${port}`;
  [world, browser, host] = await Promise.all([
    startChatWorld({ parts: ['api'], env: { PXCHAT_CHAT_URL: chat } }),
    startBrowser(),
    serve((_, __, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html' })
        .end(
          `<script>got = []; onmessage = (event) => got.push(event.data)</script><iframe src="${chat}" height="600"></iframe>`,
        ),
    ),
  ]);
  await world.terminal
    .start(`chat --port ${port}`, { env: { PXCHAT_CHAT_FRAME_ANCESTORS: host.url } })
    .printed(/http:/);
});
afterEach(() => browser.closeTabs());
afterAll(() => Promise.all([browser?.close(), world?.close(), host?.close()]));

const open = (options = {}, url = chat) => browser.open({ url, token: '' }, '/', { token: null, ...options });

async function send(page, text) {
  await page.getByRole('textbox').fill(text);
  await page.getByRole('textbox').press('Enter');
}

test('a signal reaches a handler, the event and both bridges once, and stays out of the history', async () => {
  const tab = await open();
  const { page } = tab;
  tab.allow(/A faulty handler/);
  await page.evaluate(`
    got = { handler: [], event: [], ios: [], android: [], other: [] };
    pxchat.onSignal('open_billing', () => { throw new Error('A faulty handler'); });
    pxchat.onSignal('open_billing', (signal) => got.handler.push(signal));
    pxchat.onSignal('open_billing', (signal) => got.other.push(signal))();
    pxchat.onSignal('another', (signal) => got.other.push(signal));
    addEventListener('pxchat:signal', (event) => got.event.push(event.detail));
    webkit = { messageHandlers: { pxchatSignal: { postMessage: (message) => got.ios.push(message) } } };
    void (PXChatSignalBridge = { postMessage: (text) => got.android.push(text) });`);
  await send(page, `${SIGNAL} [[say Opened.]]`);
  await page.getByRole('article', { name: 'Assistant' }).waitFor();
  await page.getByRole('button', { name: 'Send' }).waitFor();
  const request = page.waitForRequest('**/api/chat');
  await send(page, 'Thanks');
  await page.getByText('MARK-GOOD-2').waitFor();

  const got = await page.evaluate('got');
  const signal = { id: expect.any(String), name: 'open_billing', payload: { month: 4 } };
  const message = { type: 'pxchat.signal', signal };
  expect({ ...got, android: got.android.map((text) => JSON.parse(text)) }).toEqual({
    handler: [signal],
    event: [signal],
    ios: [message],
    android: [message],
    other: [],
  });
  expect((await request).postDataJSON().messages[1]).toEqual({
    role: 'assistant',
    parts: [{ type: 'text', text: 'Opened. MARK-GOOD-1' }],
  });
  expect((await request).postData()).not.toContain(got.event[0].id);
});

test('a listed site can frame the chat and gets its signals', async () => {
  const tab = await open({}, host.url);
  tab.allow(new RegExp(`another host: ${chat}`));
  await send(tab.page.frameLocator('iframe'), SIGNAL);
  expect(await until(() => tab.page.evaluate('got[0]'))).toMatchObject({
    type: 'pxchat.signal',
    signal: { name: 'open_billing' },
  });
});

test('Stop and closing the page both end the model call, and a stopped question can be retried', async () => {
  const { model } = world;
  // With one call allowed in flight, the server answers a second only once the first has been closed.
  const isFree = async () =>
    (await fetch(`${model.url}/embeddings`, { method: 'POST', body: '{"model":"e","input":"a"}' })).ok;
  const stalled = () => model.requests().filter((request) => JSON.stringify(request).includes('[[stall]]')).length;
  model.options.limit = 1;
  const { page } = await open();
  await send(page, '[[stall]]');
  await page.getByText('Preparing an answer…').waitFor();
  await until(() => stalled() === 1);
  expect(await isFree()).toBe(false);
  await page.getByRole('button', { name: 'Stop' }).click();
  await until(isFree);

  await page.getByRole('button', { name: 'Try again' }).click();
  await until(() => stalled() === 2);
  expect(await isFree()).toBe(false);
  await page.close();
  await until(isFree);
  model.options.limit = null;
});

test('in Japanese on a phone: Enter that ends a conversion does not send, and an error is plain and can be retried', async () => {
  const tab = await open({ language: 'ja', width: 390, scheme: 'dark' });
  const { page } = tab;
  const field = page.getByRole('textbox', { name: 'メッセージ' });
  await field.fill('基本料金はいくらですか');
  await field.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await field.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  await field.press('Shift+Enter');
  expect(await field.inputValue()).toBe('基本料金はいくらですか\n');

  world.model.options.quota = 0;
  await field.press('Enter');
  expect(await page.getByRole('alert').innerText()).toBe('申し訳ありません。回答できませんでした。');
  await tab.checkAccessibility();
  world.model.options.quota = null;
  await page.getByRole('button', { name: '再試行' }).click();
  await page.getByText('ご質問への回答').waitFor();
  expect(await page.getByRole('article').count()).toBe(2);

  await field.fill('あ'.repeat(10_003));
  await page.getByText('3文字オーバーしています').waitFor();
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
  await page.getByRole('button', { name: 'English' }).click();
  await page.getByRole('button', { name: 'New chat' }).click();
  await page.getByRole('heading', { name: 'How can we help?' }).waitFor();
});

test('an answer’s Markdown is shown, its HTML stays text, and its images are not fetched', async () => {
  const tab = await open();
  await send(
    tab.page,
    `[[say **Bold** <b>raw</b> ![chart](${host.url}/a.png) [link](javascript:alert(1))\n\n| a |\n|-|\n| 1 |\n\n]]`,
  );
  const answer = tab.page.getByRole('article', { name: 'Assistant' });
  await answer.getByRole('table').waitFor();
  expect(await answer.innerText()).toContain('Bold <b>raw</b> chart link');
  expect(await answer.locator('img, b, a[href]').count()).toBe(0);
  await tab.checkAccessibility();
});

test('a conversation that outgrows the request limit goes on without its oldest turns', async () => {
  const { page } = await open();
  await send(page, '[[big 300]]');
  await page.getByRole('button', { name: 'Copy' }).waitFor();
  await page.getByRole('button', { name: 'Send' }).waitFor();
  await send(page, '[[say Still here]]');
  await page.getByText('Still here MARK-GOOD-1').waitFor();
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('a team member follows the workspace’s link, and turns a chat turn into draft cases', async () => {
  const { api } = world.stack;
  await api.importCases('support', ['Hello']);
  const tab = await browser.open(api, '/chat');
  tab.allow(new RegExp(`another host: ${chat}`));
  for (const [turn, prompt] of ['基本料金は？', '40A の場合は？ 100% #1'].entries()) {
    await tab.page.getByRole('button', { name: 'Send' }).waitFor();
    await send(tab.page, prompt);
    await tab.page.getByText(`MARK-GOOD-${turn + 1}`).waitFor();
  }
  const opened = tab.page.context().waitForEvent('page');
  await tab.page.getByRole('link', { name: 'Make a draft case' }).last().click();
  const form = await opened;
  await form.getByLabel('Expected answer').fill('1,200円');
  await form.getByRole('button', { name: 'Save as a draft' }).click();
  await form.waitForURL(/cases\/edit/);
  const { items } = await api.get('/suites/support/cases?source=chat');
  expect(items).toMatchObject([
    { prompt: '基本料金は？', scenarioTurn: 1, expected: null, workflowStatus: 'draft' },
    { prompt: '40A の場合は？ 100% #1', scenarioTurn: 2, expected: '1,200円', workflowStatus: 'draft' },
  ]);
});
