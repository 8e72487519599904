import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { startBrowser, startModelServer, startStack } from '@pxchat/testing';
import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { SaxesParser } from 'saxes';

const MARKUP = '<img src=x onerror=alert(1)> | @team ]]> [link](https://example.invalid)';
const CASES = {
  '007': 'Sum [[say =1+1]]',
  phone: 'Phone [[say +81-3]]',
  markup: `${MARKUP} [[bad agent]]`,
  broken: '壊れた文字を含む質問です [[nul]]',
  error: 'Down [[http 400]]',
  unscored: 'Unclear [[judge garbage]]',
  reviewed: 'Disputed [[bad]]',
};

let stack, model, run;

async function exported(format) {
  const { url, token } = stack.api;
  const response = await fetch(`${url}/api/runs/${run.id}/export?format=${format}`, {
    headers: { authorization: `Bearer ${token}` },
  });
  expect(response.status).toBe(200);
  return Buffer.from(await response.arrayBuffer());
}

beforeAll(async () => {
  [stack, model] = await Promise.all([startStack(), startModelServer()]);
  const { api } = stack;
  await api.useModels(model.url);
  await api.post('/models', { name: 'old', model: 'old', baseUrl: model.url });
  await api.importCases(
    '評価',
    Object.entries(CASES).map(([caseKey, prompt]) => ({ caseKey, prompt })),
  );
  const before = await api.run('評価', { variants: [{ model: 'old' }] });
  run = await api.run('評価', { baseline: before.id });
  const [disputed] = await api.results(run.id, 'caseKey=reviewed');
  await api.post(`/results/${disputed.id}/reviews`, { verdict: 'pass', note: 'Right after all' });
});
afterAll(() => Promise.all([stack?.close(), model?.close()]));

test('JSONL has a well-formed line for each result, with values as they were', async () => {
  const lines = String(await exported('jsonl'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines.map(({ caseKey, outcome }) => `${caseKey} ${outcome}`)).toEqual([
    '007 pass',
    'phone pass',
    'markup fail',
    'broken pass',
    'error error',
    'unscored unscored',
    'reviewed pass',
  ]);
  expect(lines[0]).toMatchObject({ answer: '=1+1 MARK-GOOD-1', scores: { accuracy: 5 }, error: null, signals: [] });
  expect(lines[3].answer).toContain('\0\uFFFD');
  expect(lines[4]).toMatchObject({ answer: null, scores: null, error: expect.stringContaining('400') });
});

test('no answer is a formula in CSV, and numbers stay numbers', async () => {
  const rows = parse(await exported('csv'), { columns: true, bom: true });
  expect(rows).toHaveLength(7);
  expect(rows.slice(0, 2)).toMatchObject([
    { caseKey: '007', answer: "'=1+1 MARK-GOOD-1", sample: '1' },
    { answer: "'+81-3 MARK-GOOD-1" },
  ]);
});

test('a workbook holds texts as texts and scores as numbers', async () => {
  const file = await exported('xlsx');
  const sheets = await readWorkbook(file);
  const [headers, first, ...rest] = sheets.find(({ data }) => data[0].includes('answer')).data;
  expect(rest).toHaveLength(6);
  expect(Object.fromEntries(headers.map((header, i) => [header, first[i]]))).toMatchObject({
    caseKey: '007',
    answer: '=1+1 MARK-GOOD-1',
    accuracy: 5,
  });
  expect(Object.values(unzipSync(new Uint8Array(file))).filter((part) => strFromU8(part).includes('<f>'))).toEqual([]);
});

test('JUnit is well-formed, and tells a failure from a missing verdict', async () => {
  const outcomes = {};
  let current;
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    if (name === 'testcase') outcomes[(current = attributes.name)] = 'pass';
    if (name === 'failure' || name === 'error') outcomes[current] = name;
  });
  parser.write(String(await exported('junit'))).close();
  expect(outcomes).toMatchObject({
    '007': 'pass',
    markup: 'failure',
    error: 'error',
    unscored: 'error',
    reviewed: 'pass',
  });
});

test('Markdown leads with the gate, names regressions and reviews, and keeps users’ text inert', async () => {
  const text = String(await exported('markdown'));
  expect(text).toMatch(
    /^## ❌ The release gate failed: 4 of 7[^]*set by a review: 1[^]*### Regressions \(1\)[^]*\| markup \|/,
  );
  expect(text).not.toMatch(/[^\\]<img|@team|[^\\]\[link/);
});

test('the HTML report stands alone, and shows markup as text', async () => {
  const browser = await startBrowser();
  try {
    const tab = await browser.open(stack.api, '/api/health');
    await tab.page.goto('about:blank');
    await tab.page.setContent(String(await exported('html')));
    expect(await tab.page.locator('h1').textContent()).toContain('The release gate failed');
    expect(await tab.page.locator('body').textContent()).toContain(MARKUP);
    expect(await tab.page.locator('img, script, link').count()).toBe(0);
    await tab.checkAccessibility();
    await browser.closeTabs();
  } finally {
    await browser.close();
  }
});

test('a download keeps a Japanese file name', async () => {
  const { headers } = await stack.api.send('GET', `/runs/${run.id}/export?format=csv`);
  expect(headers.get('content-disposition')).toContain(encodeURIComponent('評価-run-2.csv'));
});
