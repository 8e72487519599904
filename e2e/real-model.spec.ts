import { expect, test } from '@jest/globals';
import { ACTIVE_STATUSES } from '@pxchat/contracts';
import { startStack, until } from '@pxchat/testing';

/** The base URL of a real OpenAI-compatible server, such as llama.cpp's. */
const baseUrl = process.env.PXCHAT_TEST_MODEL_URL;
const model = process.env.PXCHAT_TEST_MODEL ?? 'default';
const HOUR_MS = 3_600_000;

const CASES = [
  ['What is the capital of France?', 'Paris'],
  ['What is 2 + 3?', '5'],
  ['Which planet do we live on?', 'Earth'],
  ['How many days are in a week?', 'Seven'],
  ['What colour is a ripe banana?', 'Yellow'],
  ['Who wrote Romeo and Juliet?', 'William Shakespeare'],
  ['What is the opposite of hot?', 'Cold'],
  ['Which animal says meow?', 'A cat'],
  ['日本の首都はどこですか？', '東京'],
  ['一週間は何日ですか？', '7日'],
].map(([prompt, expected]) => ({ prompt, expected }));

(baseUrl ? test : test.skip)(
  'a real model answers and judges ten cases, with usage and verdicts in the schema',
  async () => {
    const stack = await startStack();
    try {
      const { api } = stack;
      const prices = { input: 1, output: 2, cached: 0.1 };
      for (const [name, maxTokens] of [
        ['agent', 80],
        ['judge', 300],
      ]) {
        await api.post('/models', {
          name,
          model,
          baseUrl,
          prices,
          concurrency: 1,
          parameters: { maxTokens, temperature: 0, timeoutMs: 600_000 },
        });
      }
      await api.post('/agents', {
        name: 'brief',
        setup: { systemPrompt: 'Answer in one short sentence.', model: 'agent' },
      });
      await api.importCases('real', CASES);
      const { id } = await api.post('/suites/real/runs', { variants: [{ agent: 'brief' }], judge: 'judge' });
      const run = await until(async () => {
        const now = await api.get(`/runs/${id}`);
        return !ACTIVE_STATUSES.includes(now.status) && now;
      }, HOUR_MS);
      const results = await Promise.all((await api.results(id)).map((result) => api.get(`/results/${result.id}`)));
      for (const { outcome, turn, grade } of results) {
        const { answer, failure, tokens } = turn;
        process.stdout.write(`${JSON.stringify({ outcome, answer, failure, tokens, grade })}\n`);
      }

      expect(run).toMatchObject({ status: 'completed', counts: { planned: 10 } });
      // A small model may ramble into its token limit, but nothing else may go wrong.
      for (const { failure, tokens } of results.flatMap(({ turn, grade }) => (grade ? [turn, grade] : [turn]))) {
        expect(failure?.message ?? 'token limit').toContain('token limit');
        expect(tokens.output).toBeGreaterThan(0);
        expect(tokens.input + tokens.cached).toBeGreaterThan(0);
      }
      expect(results.filter(({ grade }) => grade?.scores)).not.toEqual([]);
    } finally {
      await stack.close();
    }
  },
  HOUR_MS,
);
