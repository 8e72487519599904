import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { startModelServer, startStack } from '@pxchat/testing';

let stack, api, model;

beforeAll(async () => {
  [stack, model] = await Promise.all([startStack(), startModelServer({ record: true })]);
  api = stack.api;
  await api.useModels(model.url);
});
afterAll(() => Promise.all([stack?.close(), model?.close()]));

test('cases go in and a verdict comes out', async () => {
  await api.importCases('first', ['What is 1+1?', '基本料金はいくらですか？']);
  const run = await api.run('first');
  expect(run).toMatchObject({ status: 'completed', counts: { planned: 2, passed: 2 }, gate: { verdict: 'pass' } });
});
