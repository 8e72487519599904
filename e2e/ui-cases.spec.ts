import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { startBrowser, startStack, until } from '@pxchat/testing';
import writeExcelFile from 'write-excel-file/node';
import { answer, button, choose, chooseFile, field, link, menu, region, save } from './ui-steps';

const MARKUP = '<img src=x onerror=console.error(1)><script>console.error(2)</script>';
/** "質問,回答" and "料金は？,千円", as a Japanese Excel saves them. */
const SHIFT_JIS = Buffer.from('8ebf96e22c89f1939a0d0a97bf8be082cd81482c90e7897e0d0a', 'hex');

let stack, api, browser;

beforeAll(async () => {
  [stack, browser] = await Promise.all([startStack({ parts: ['api'] }), startBrowser()]);
  api = stack.api;
});
afterEach(() => browser.closeTabs());
afterAll(() => Promise.all([stack?.close(), browser?.close()]));

const casesOf = async (suite, query = '') => (await api.get(`/suites/${suite}/cases?${query}`)).items;

test('a suite is created, and its first case is written, activated and duplicated', async () => {
  const tab = await browser.open(api, '/evals/presets');
  const { page } = tab;
  await tab.contactSheet('presets-empty');
  await link(page, 'Go to the suites').click();
  await page.getByText('No suites yet').waitFor();
  await tab.contactSheet('suites-empty');
  await button(page, 'New suite').click();
  await field(page, 'Name').fill('Help Desk');
  await answer(page, 'Create');
  await page.getByText('No cases yet').waitFor();
  await tab.contactSheet('cases-empty');

  await link(page, 'New case').click();
  await button(page, 'Create case').click();
  await page.getByText('Fill in this field.').waitFor();
  await field(page, 'Prompt').fill(MARKUP);
  await field(page, 'Case key').fill('first');
  await page.getByRole('combobox', { name: 'Tags' }).fill('billing');
  await page.keyboard.press('Enter');
  await menu(page, 'Add check', 'Does not contain');
  await field(page, 'Does not contain').fill('sorry');
  await page.getByRole('radio', { name: 'None may be sent' }).check();
  await tab.checkAccessibility();
  await tab.contactSheet('case-new');
  await button(page, 'Create case').click();
  await page.getByText('This case has not run yet').waitFor();
  expect(await casesOf('help-desk')).toMatchObject([
    { workflowStatus: 'draft', tags: ['billing'], expectedSignals: [], checks: [{ value: 'sorry' }] },
  ]);

  await page.getByText('Active', { exact: true }).click();
  await save(page);
  await menu(page, 'Actions: first', 'Duplicate');
  await page.waitForURL(/key=first./);
  await link(page, 'Help Desk').click();
  await link(page, MARKUP).nth(1).waitFor();
  expect(await page.locator('main').locator('img, script').count()).toBe(0);
  expect((await casesOf('help-desk')).map(({ workflowStatus }) => workflowStatus)).toEqual(['active', 'draft']);
});

test('a workbook is imported once its sheet is chosen, its columns assigned and its bad rows mended', async () => {
  const workbook = (critical) =>
    writeExcelFile([
      { sheet: 'Old', data: [['question'], ['Gone?']] },
      {
        sheet: 'Current',
        data: [
          ['id', 'What they wrote', 'answer', 'isReleaseCritical', 'Owner'],
          ['a', 'When is my bill due?', 'On the 25th.', 'yes', 'Sato'],
          ['b', MARKUP, 'No.', critical, 'Lee'],
          ['c', 'How do I move?', 'Use the form.', critical, 'Lee'],
        ],
      },
    ]).toBuffer();
  const tab = await browser.open(api, '/evals/import');
  const { page } = tab;
  tab.allow(/status of 400/);
  await tab.contactSheet('import-empty');
  await chooseFile(page, 'FAQ 2027.xlsx', await workbook('perhaps'));
  await choose(page, 'Sheet', 'Current');
  await page.getByText('No column was recognised as the prompt.').waitFor();
  await page.getByLabel('Use of the column What they wrote').selectOption('prompt');
  const refusal = page.getByRole('alert');
  await refusal.getByText('Row 4').waitFor();
  expect(await refusal.getByRole('listitem').allTextContents()).toEqual([
    expect.stringMatching(/^Row 3.*perhaps/),
    expect.stringMatching(/^Row 4.*perhaps/),
  ]);
  expect(await button(page, 'Import').isDisabled()).toBe(true);
  await tab.checkAccessibility();
  await tab.contactSheet('import-errors');

  await chooseFile(page, 'FAQ 2027.xlsx', await workbook('no'));
  await region(page, 'Preview').getByText(MARKUP).waitFor();
  expect((await api.send('GET', '/suites/faq-2027')).status).toBe(404);
  await tab.checkAccessibility();
  await tab.contactSheet('import-preview');
  await button(page, 'Import 3 cases').click();
  await page.getByRole('heading', { name: 'FAQ 2027', exact: true }).waitFor();
  expect((await casesOf('faq-2027'))[0]).toMatchObject({
    prompt: 'When is my bill due?',
    isReleaseCritical: true,
    metadata: { Owner: 'Sato' },
  });
});

test('a file that is not UTF-8 opens as Shift_JIS in Japanese, and as Windows-1252 in English', async () => {
  const opened = async (language, label) => {
    const tab = await browser.open(api, '/evals/import', { language });
    tab.allow(/status of 400/);
    await chooseFile(tab.page, '料金.csv', SHIFT_JIS);
    await tab.page.getByText(/not UTF-8|UTF-8 ではない/).waitFor();
    return [tab.page, await tab.page.getByRole('combobox', { name: label }).inputValue()];
  };
  const [english, guess] = await opened('en', 'Encoding');
  expect(guess).toBe('Windows-1252');
  await choose(english, 'Encoding', 'Shift_JIS');
  await region(english, 'Preview').getByText('料金は？').waitFor();

  const [japanese, encoding] = await opened('ja', '文字コード');
  expect(encoding).toBe('Shift_JIS');
  await button(japanese, '1 件をインポート').click();
  await link(japanese, '料金は？').waitFor();
  expect(await casesOf('料金')).toMatchObject([{ prompt: '料金は？', expected: '千円' }]);
});

test('a scenario is written turn by turn, and gets another from the library', async () => {
  await api.post('/suites', { slug: 'moves', name: 'Moves' });
  const tab = await browser.open(api, '/evals/suites/moves/scenarios');
  const { page } = tab;
  await page.getByText('No scenarios yet').waitFor();
  await tab.contactSheet('scenarios-empty');
  await link(page, 'New scenario').click();
  await field(page, 'Scenario name').fill('Moving house');
  await field(page, 'Shared target').fill('The move is booked.');
  await field(page, 'Prompt of turn 1').fill('I am moving.');
  await button(page, 'Add next turn').click();
  await page.keyboard.type('On 3 May.');
  await page.getByLabel('Activate the new turns now').check();
  await tab.checkAccessibility();
  await tab.contactSheet('scenario');
  await button(page, 'Save').click();
  await link(page, 'Show in the library').click();

  await button(page.getByRole('row', { name: 'On 3 May.' }), /^Actions/).click();
  await page.getByRole('menuitem', { name: 'Add next turn' }).click();
  await link(region(page, 'Conversation'), 'I am moving.').waitFor();
  await field(page, 'Prompt').fill('Thank you.');
  await button(page, 'Create case').click();
  await link(region(page, 'Conversation'), 'Thank you.').waitFor();
  expect(await casesOf('moves')).toMatchObject([
    { scenarioKey: 'moving-house', scenarioTurn: 1, workflowStatus: 'active' },
    { scenarioKey: 'moving-house', scenarioTurn: 2, prompt: 'On 3 May.' },
    { scenarioKey: 'moving-house', scenarioTurn: 3, workflowStatus: 'draft' },
  ]);
});

test('the library’s filters outlive a reload and Back, and all that match are edited together', async () => {
  const cases = Array.from({ length: 60 }, (_, i) => ({ prompt: `Question ${i + 1}`, tags: [i < 55 ? 'old' : 'new'] }));
  await api.importCases('library', cases);
  const tab = await browser.open(api, '/evals/suites/library/cases');
  const { page } = tab;
  const shows = (range) => page.getByText(range, { exact: true }).waitFor();
  await choose(page, 'Tags', 'old');
  await shows('1–50 of 55');
  await page.getByLabel('Search cases').fill('Question 5');
  await until(() => page.url().includes('q='));
  await page.reload();
  await link(page, 'Question 55').waitFor();
  expect(await page.getByLabel('Search cases').inputValue()).toBe('Question 5');
  await page.goBack();
  await shows('1–50 of 55');
  expect(await page.getByLabel('Search cases').inputValue()).toBe('');

  await page.getByRole('checkbox', { name: 'Select this page' }).check();
  await button(page, 'Select all 55').click();
  await button(page, 'Edit together').click();
  await choose(page, 'Status', 'Disabled', page.getByRole('dialog'));
  await tab.contactSheet('cases-bulk');
  await answer(page, 'Apply');
  await page.getByText('Changed 55 cases').waitFor();
  expect(await casesOf('library', 'workflowStatus=active')).toHaveLength(5);

  await choose(page, 'Status', 'Active');
  await link(page, 'Clear filters').click();
  await shows('1–50 of 60');
  await tab.checkAccessibility();
  const download = page.waitForEvent('download');
  await menu(page, 'Export', 'JSONL');
  expect(
    readFileSync(await (await download).path(), 'utf8')
      .trim()
      .split('\n'),
  ).toHaveLength(60);
});

test('edits outlast a link, Back, a reload, a lost connection and someone else’s save', async () => {
  await api.importCases('shared', ['First']);
  const tab = await browser.open(api, '/evals/suites/shared/cases');
  const { page } = tab;
  await link(page, 'First').click();
  await field(page, 'Prompt').fill('Mine');
  await link(page, 'Runs').click();
  await answer(page, 'Keep editing');
  await page.evaluate('history.back()');
  await answer(page, 'Keep editing');
  const [question] = await Promise.all([
    page.waitForEvent('dialog'),
    page.evaluate('setTimeout(() => location.reload())'),
  ]);
  expect(question.type()).toBe('beforeunload');
  await question.dismiss();

  tab.allow(/net::ERR_|status of 409/);
  await stack.kill('api');
  await button(page, 'Save').click();
  await page.getByText('The server cannot be reached.').waitFor();
  await stack.start('api');
  await page.getByText('Reconnecting').waitFor({ state: 'detached' });

  await api.ok('PATCH', '/suites/shared/cases/c1', { revision: 1, prompt: 'Theirs', notes: 'Be strict.' });
  await button(page, 'Save').click();
  await page.getByRole('alert').getByText('Theirs', { exact: true }).waitFor();
  expect(await casesOf('shared')).toMatchObject([{ prompt: 'Theirs' }]);
  await tab.checkAccessibility();
  await tab.contactSheet('case-conflict');
  await save(page);
  expect(await casesOf('shared')).toMatchObject([{ prompt: 'Mine', notes: 'Be strict.' }]);
});

test('a suite’s gate is changed, and a viewer can read it but change nothing', async () => {
  await api.importCases('gated', ['One']);
  const tab = await browser.open(api, '/evals/suites');
  const { page } = tab;
  await tab.checkAccessibility();
  await link(page.getByRole('row', { name: 'gated' }), 'Suite settings').click();
  await field(page, 'Lowest pass rate').fill('120');
  await button(page, 'Save').click();
  await page.getByText('Enter a number from 0 to 100.').waitFor();
  await field(page, 'Lowest pass rate').fill('95');
  await save(page);
  await tab.checkAccessibility();
  expect((await api.get('/suites/gated')).gate).toEqual({ minPassRate: 0.95 });

  const { token } = await api.post('/keys', { name: 'reader', role: 'viewer' });
  const viewer = (await browser.open(api, page.url(), { token })).page;
  expect(await field(viewer, 'Lowest pass rate').isEditable()).toBe(false);
  await viewer.goto('/evals/suites/gated/cases/new');
  await viewer.getByText('Not open to your role').waitFor();
});
