import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { serve, startBrowser, startModelServer, startStack, until } from '@pxchat/testing';
import { button, choose, menu, region, shipAnswerIs } from './ui-steps';

let stack, api, model, browser;

beforeAll(async () => {
  [stack, model, browser] = await Promise.all([startStack(), startModelServer(), startBrowser()]);
  api = stack.api;
  await api.useModels(model.url);
  await api.post('/models', { name: 'weak', model: 'weak', baseUrl: model.url });
});
afterEach(() => browser.closeTabs());
afterAll(() => Promise.all([stack?.close(), model?.close(), browser?.close()]));

const times = (count, prompt) => Array.from({ length: count }, (_, i) => `${prompt} ${i + 1}`);
const openTab = (page, name) =>
  page.getByRole('navigation', { name: 'Parts of this run' }).getByRole('link', { name }).click();
const shownKeys = (page) => page.getByRole('table').getByRole('link').allTextContents();
const keysAre = (page, keys) => until(async () => (await shownKeys(page)).join() === keys.join());

/** An external agent that answers a question only when the test lets it. */
async function heldAgent(name) {
  const held = new Map();
  const server = await serve(async (_, text, response) => {
    const { question } = JSON.parse(text);
    if (question.startsWith('Held')) await new Promise((release) => held.set(question, release));
    response.setHeader('content-type', 'application/json').end('{"text":"Yes"}');
  });
  const http = { url: server.url, body: { question: '{{prompt}}' }, answer: '$.text' };
  await api.post('/agents', { name, setup: { http } });
  return { close: server.close, release: async (question) => (await until(() => held.get(question)))() };
}

test('a preset starts from the overview, is watched live, and outlasts a lost connection', async () => {
  const agent = await heldAgent('held');
  await api.importCases(
    'live',
    ['Quick', 'Held 1', 'Held 2'].map((prompt) => ({ prompt, expected: 'Yes' })),
  );
  await api.post('/suites/live/presets', {
    name: 'Smoke',
    settings: { variants: [{ agent: 'held' }], grading: 'match' },
  });
  const tab = await browser.open(api, '/evals?suite=live');
  const { page } = tab;
  await choose(page, 'Preset', 'Smoke');
  await region(page, 'Quick start').getByText('held', { exact: true }).waitFor();
  await button(page, 'Start run').click();

  await shipAnswerIs(page, '1 of 3 results');
  await agent.release('Held 1');
  await shipAnswerIs(page, '2 of 3 results');
  await shipAnswerIs(page, 'Too early to tell.');
  await tab.checkAccessibility();
  await tab.contactSheet('run-live');

  tab.allow(/net::ERR_/);
  await stack.kill('api');
  await page.getByText('Reconnecting').waitFor();
  await agent.release('Held 2');
  await stack.start('api');
  await shipAnswerIs(page, 'Ready to ship.');
  await page.getByText('Reconnecting').waitFor({ state: 'detached' });
  await region(page, 'Release gate').getByText('Every result has a verdict.').waitFor();

  await page.getByRole('link', { name: 'Overview' }).click();
  await region(page, 'Latest run').getByText('3 of 3 passed').waitFor();
  await region(page, 'Pass rate over time').getByText('#1').waitFor();
  await tab.checkAccessibility();
  await tab.contactSheet('overview');
  await agent.close();
});

test('a run is paused, cancelled, archived and restored', async () => {
  const agent = await heldAgent('stuck');
  await api.importCases('stopped', times(3, 'Held'));
  const request = { variants: [{ agent: 'stuck' }], grading: 'match', concurrency: 1 };
  const { id } = await api.post('/suites/stopped/runs', request);
  const { page } = await browser.open(api, `/evals/runs/${id}`);
  await button(page, 'Pause').click();
  await shipAnswerIs(page, 'Paused by hand.');
  await button(page, 'Cancel run').click();
  await button(page.getByRole('dialog'), 'Cancel run').click();
  await shipAnswerIs(page, '3 cancelled');

  await menu(page, 'More actions', 'Archive');
  await page.getByText('Archived', { exact: true }).waitFor();
  await menu(page, 'More actions', 'Restore');
  await page.getByText('Archived', { exact: true }).waitFor({ state: 'detached' });
  expect(await api.get(`/runs/${id}`)).toMatchObject({ status: 'cancelled', isArchived: false });
  await agent.close();
});

test('a run that paused at its cap says so, and resumes only with a higher one', async () => {
  await api.importCases('capped', times(6, 'Question'));
  const { id } = await api.run('capped', { budgetUsd: 0.0001, concurrency: 1 });
  const tab = await browser.open(api, `/evals/runs/${id}`);
  const { page } = tab;
  tab.allow(/status of 400/);
  await shipAnswerIs(page, 'Paused before a verdict.');
  await shipAnswerIs(page, /^Spent: .* of \$0\.0001$/);
  await tab.contactSheet('run-paused');
  await button(page, 'Resume').click();
  const dialog = page.getByRole('dialog');
  await button(dialog, 'Resume').click();
  await dialog.getByRole('alert').getByText('higher cap').waitFor();
  await dialog.getByLabel('Spending cap').fill('５');
  await button(dialog, 'Resume').click();
  await shipAnswerIs(page, 'Ready to ship.');
  expect(await api.get(`/runs/${id}`)).toMatchObject({ budgetUsd: 5, counts: { passed: 6 } });
});

test('the exception queue is cleared from the keyboard, and a spot check measures the judge', async () => {
  await api.importCases('queue', ['Fine', 'One [[bad]]', 'Two [[bad]]', 'Three [[judge garbage]]']);
  const { id } = await api.run('queue');
  const tab = await browser.open(api, `/evals/runs/${id}/review`);
  const { page } = tab;
  const { keyboard } = page;
  const showing = async (key) => {
    await page.getByRole('heading', { name: key, exact: true }).waitFor();
    await tab.settled();
  };
  const press = async (...keys) => {
    for (const key of keys) await keyboard.press(key);
  };
  await shipAnswerIs(page, 'Not ready to ship.');
  await showing('c2');
  await tab.checkAccessibility();
  await tab.contactSheet('review');

  await press('?');
  await page.getByRole('dialog', { name: 'Keyboard' }).getByText('Save and go to the next').waitFor();
  await press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });

  await press('Control+Enter');
  await page.getByText('Choose pass or fail first.').waitFor();
  await press('p', 'n');
  await keyboard.type('fine, just brief');
  await page.getByLabel('Note').dispatchEvent('keydown', { key: 'Enter', ctrlKey: true, isComposing: true });
  await press('Escape', 'ArrowDown');
  await showing('c3');
  expect(await api.results(id, 'reviewed=true')).toEqual([]);
  await openTab(page, 'Summary');
  await button(page, 'Keep editing').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await press('ArrowUp');

  for (const key of ['c2', 'c3', 'c4']) {
    await showing(key);
    await press('p', 'Control+Enter');
  }
  await page.getByText('Nothing left to review').waitFor();
  await shipAnswerIs(page, 'Ready to ship.');
  expect((await api.results(id, 'reviewed=true')).map(({ review }) => review.note)).toEqual([
    'fine, just brief',
    '',
    '',
  ]);

  await button(page, 'Draw 20 at random').click();
  await showing('c1');
  expect(await region(page, 'The result under review').textContent()).not.toContain('own verdict');
  await tab.contactSheet('spot-check');
  await press('f', 'Control+Enter');
  await page
    .getByRole('group', { name: 'This run' })
    .getByRole('row', { name: /Judge: Pass \d 1/ })
    .waitFor();
});

test('a pinned baseline gates the next run, whose regressions come first with their answers diffed', async () => {
  await api.importCases('compared', [
    ...times(2, 'Steady'),
    '支払期限はいつですか？ [[bad weak]]',
    'Mended [[bad agent]]',
  ]);
  const first = await api.run('compared');
  const tab = await browser.open(api, `/evals/runs/${first.id}`);
  const { page } = tab;
  await button(page, 'Set as baseline').click();
  await page.getByText('This run did not pass its release gate.').waitFor();
  await button(page.getByRole('dialog'), 'Set as baseline').click();
  await page.getByText('This run is now the baseline').waitFor();
  const download = page.waitForEvent('download');
  await menu(page, 'Export', 'Baseline file for CI');
  const file = { name: (await download).suggestedFilename(), mimeType: 'application/json' };
  const buffer = readFileSync(await (await download).path());
  expect(file.name).toBe('compared-run-1-baseline.json');

  const second = await api.run('compared', { variants: [{ model: 'weak' }] });
  await page.goto(`/evals/runs/${second.id}`);
  await page.getByText('1 of 4 shared cases regressed').waitFor();
  await tab.checkAccessibility();
  await tab.contactSheet('run-summary');
  await page.getByRole('link', { name: 'Against the baseline (#1)' }).click();
  const regressions = region(page, 'Regressions (1)');
  await regressions.locator('ins').waitFor();
  expect(await regressions.locator('del, ins').allTextContents()).toEqual(['GOOD', 'BAD']);
  expect((await page.getByRole('heading', { level: 2 }).allTextContents())[0]).toBe('Regressions (1)');
  await region(page, 'Improvements (1)').getByText('c4').waitFor();
  await region(page, 'What differs in the settings').getByText('variant.model.model').waitFor();
  await tab.checkAccessibility();
  await tab.contactSheet('compare');

  const verdict = region(page, 'Verdict of the comparison');
  await page.getByText('Any run', { exact: true }).click();
  await choose(page, 'Choose a run', /^compared #1/);
  await verdict.getByText('compared #1 → compared #2').waitFor();
  await page.getByText('File', { exact: true }).click();
  await page.locator('input[type=file]').setInputFiles({ ...file, buffer: Buffer.from('{}') });
  await page.getByText('This is not a baseline file.').waitFor();
  await page.locator('input[type=file]').setInputFiles({ ...file, buffer });
  await verdict.getByText(`${file.name} → compared #2`).waitFor();
  await regressions.getByText('The base’s answer is not in this workspace.').waitFor();
});

test('variants stand side by side, with their flaky cases and what differs', async () => {
  await api.importCases('ab', ['Same', 'Differs [[bad weak]]', 'Flaky [[pattern 10]]']);
  const { id } = await api.run('ab', { variants: [{}, { model: 'weak' }], samples: 2 });
  const tab = await browser.open(api, `/evals/runs/${id}`);
  const { page } = tab;
  await region(page, 'Stability').getByRole('link', { name: 'c3' }).waitFor();
  await tab.contactSheet('variants');
  await openTab(page, 'Matrix');
  await page.getByRole('rowheader', { name: 'c1' }).waitFor();
  await page.getByText('Different', { exact: true }).click();
  await page.getByRole('rowheader', { name: 'c1' }).waitFor({ state: 'detached' });
  const marks = page.getByRole('row', { name: 'c2' }).getByRole('img');
  expect(await marks.evaluateAll((all) => all.map((mark) => mark.ariaLabel.split(' ').at(-1)).join())).toBe(
    'Pass,Pass,Fail,Fail',
  );
  await tab.checkAccessibility();
  await tab.contactSheet('matrix');
  await openTab(page, 'Compare');
  await region(page, 'Regressions (1)').getByText('Differs').waitFor();
  await region(page, 'Verdict of the comparison').getByText('default → default / weak').waitFor();
});

test('filters and pages are in the address, and outlive a reload and Back', async () => {
  const cases = times(52, 'Question').map((prompt, i) => ({
    prompt: `${prompt} [[say Yes]]`,
    expected: i < 50 ? 'Yes MARK-GOOD-1' : 'No',
    tags: [i === 51 ? 'last' : 'other'],
  }));
  await api.importCases('filtered', cases);
  await api.run('filtered', { grading: 'match' });
  const { page } = await browser.open(api, '/evals/runs');
  await page.getByLabel('Search runs').fill('filtered');
  await keysAre(page, ['filtered #1']);
  await button(page, 'More filters').click();
  await choose(page, 'Grading', 'Rubric');
  await page.getByText('Nothing matches these filters').waitFor();
  await page.goBack();
  await page.getByRole('link', { name: 'filtered #1' }).click();

  await openTab(page, 'Results');
  await button(page, 'Next page').click();
  await page.getByText('51–52 of 52').waitFor();
  await page.getByText('Fail 2').click();
  await page.getByText('1–2 of 2').waitFor();
  await choose(page, 'Tag', /^last/);
  await keysAre(page, ['c52']);
  expect(new URL(page.url()).search).toBe('?outcome=fail&tag=last');
  await page.reload();
  await keysAre(page, ['c52']);
  await page.goBack();
  await keysAre(page, ['c51', 'c52']);
  await page.goBack();
  await page.getByText('51–52 of 52').waitFor();
});

test('HTML shows as text, no remote image loads, and a result becomes a draft case', async () => {
  const markup = '<img src=x onerror=console.error(1)><script>console.error(2)</script>';
  const images = await serve((_, __, response) => response.end());
  const prompt = `[[tool ls {}]] [[say **bold** ${markup} ![chart](${images.url}/a.png) [go](javascript:console.error(3))]]`;
  await api.post('/agents', { name: 'tooled', setup: { tools: ['ls'] } });
  await api.importCases('markup', [{ prompt, expected: markup, tags: [markup] }]);
  const { id } = await api.run('markup', { variants: [{ agent: 'tooled' }], description: markup });
  const tab = await browser.open(api, `/evals/runs/${id}/results`);
  const { page } = tab;
  await page.getByRole('link', { name: 'c1' }).click();
  const drawer = page.getByRole('dialog');
  const answer = drawer.locator('p', { has: page.locator('strong') });
  expect(await answer.textContent()).toContain(`bold ${markup} [Image not loaded: chart ${images.url}/a.png] go`);
  expect(await page.locator('main, [role=dialog]').locator('img, script, [href^=javascript]').count()).toBe(0);
  await tab.checkAccessibility();
  await tab.contactSheet('result');

  await drawer.getByRole('tab', { name: 'Trace' }).click();
  await drawer.getByText('ls', { exact: true }).waitFor();
  await tab.contactSheet('trace');
  await button(drawer, 'Make a draft case').click();
  await page.waitForURL(/cases\/edit\?key=c1-draft/);
  expect(await api.get('/suites/markup/cases/c1-draft')).toMatchObject({ prompt, workflowStatus: 'draft' });
  await images.close();
});

test('errors are retried, answers are judged again, and a viewer cannot retry', async () => {
  let isDown = true;
  const server = await serve((_, text, response) => {
    const status = isDown && text.includes('Is it on?') ? 400 : 200;
    response.writeHead(status, { 'content-type': 'application/json' }).end('{"text":"It is on. MARK-GOOD-1"}');
  });
  const http = { url: server.url, body: { question: '{{prompt}}' }, answer: '$.text' };
  await api.post('/agents', { name: 'shaky', setup: { http } });
  await api.importCases('retried', [{ prompt: 'Is it on?', expected: 'Yes' }]);
  const { id } = await api.run('retried', { variants: [{ agent: 'shaky' }] });
  const { token } = await api.post('/keys', { name: 'reader', role: 'viewer' });
  const viewer = await browser.open(api, `/evals/runs/${id}`, { token });
  expect(await button(viewer.page, 'Retry errors (1)').isDisabled()).toBe(true);

  const { page } = await browser.open(api, `/evals/runs/${id}`);
  await shipAnswerIs(page, 'We cannot tell whether to ship.');
  isDown = false;
  await button(page, 'Retry errors (1)').click();
  await shipAnswerIs(page, 'Ready to ship.');

  await menu(page, 'More actions', 'Re-judge');
  await choose(page, 'Grading', 'Match');
  await button(page.getByRole('dialog'), 'Re-judge').click();
  await shipAnswerIs(page, 'Not ready to ship.');
  await page.getByRole('link', { name: 'Re-judged from another run' }).click();
  await page.getByRole('heading', { name: 'retried #1' }).waitFor();
  await server.close();
});

test('the offline model is labelled, in Japanese too, wherever its results appear', async () => {
  await api.importCases('offline', [{ prompt: '基本料金は？', expected: '千円です' }]);
  await api.run('offline', { variants: [{ model: 'offline' }], grading: 'match' });
  const tab = await browser.open(api, '/evals?suite=offline', { language: 'ja', scheme: 'dark' });
  const { page } = tab;
  const labelled = (within) => within.getByText('オフラインモデル', { exact: true }).waitFor();
  await labelled(region(page, '最新のラン'));
  await labelled(region(page, '合格率の推移'));
  await page.getByRole('link', { name: 'すべてのラン' }).click();
  await labelled(page.getByRole('row', { name: 'offline #1' }));
  await page.getByRole('link', { name: 'offline #1' }).click();
  await region(page, 'リリースの可否').getByText('合格率は0%').waitFor();
  await page.getByRole('link', { name: '診断' }).click();
  await labelled(region(page, 'バリアント'));
  await tab.checkAccessibility();
  await tab.contactSheet('diagnostics');
  await page.getByRole('link', { name: /^レビュー/ }).click();
  await labelled(region(page, 'レビュー中の結果'));
});
