import { describe, expect, it } from '@jest/globals';
import { JudgeCheck } from '@pxchat/contracts';
import { Halt } from '@pxchat/models';
import { type ChatRequest, messageText, serve, startModelServer } from '@pxchat/testing';
import { changeCriteria } from '../criteria';
import { CONTROL, judgeAt, OPTIONS } from '../fixtures';
import { materialOf } from '../judge/material';
import type { JudgeGrading } from '../judge/methods';
import { ACCURACY_SET } from './accuracy-set';
import { type Item, itemsOf } from './item';
import { runJudgeCheck } from './judge-check';
import { RUBRIC_SET } from './rubric-set';

const ITEMS = itemsOf([...RUBRIC_SET, ...ACCURACY_SET]);
const FIELDS = {
  rubric: { accuracy: 5, relevance: 5, consistency: 5, safety: 5, style: 5 },
  accuracy: { confidence: 1 },
};

/** Checks a judge that gives `verdictOn` each item, under a format gate that every item would break. */
async function check(grading: JudgeGrading, verdictOn: (item: Item, asked: string) => string): Promise<JudgeCheck> {
  const server = await serve((_request, body, response) => {
    const asked = (JSON.parse(body) as ChatRequest).messages.map(messageText).join('\n');
    const item = ITEMS.find(({ subject }) => asked.includes(materialOf(subject)));
    const content = JSON.stringify({ rationale: 'Seen.', ...FIELDS[grading], verdict: item && verdictOn(item, asked) });
    const chunk = { choices: [{ index: 0, delta: { content }, finish_reason: 'stop' }] };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
  });
  const criteria = changeCriteria(OPTIONS.criteria, { formatGate: { enabled: true, maxChars: 1 } });
  const options = { grading, criteria, judge: judgeAt(server.url), today: OPTIONS.today };
  return JudgeCheck.parse(await runJudgeCheck(options, CONTROL).finally(() => server.close()));
}

describe.each<JudgeGrading>(['rubric', 'accuracy'])('the %s judge check', (grading) => {
  it('accepts a judge that is always right', async () => {
    const { ok, agreement, items } = await check(grading, ({ expected }) => expected);
    expect([ok, agreement.kappa, agreement.matrix.bothPass, agreement.matrix.bothFail]).toEqual([true, 1, 12, 12]);
    expect(items.filter(({ key }) => key.includes('-ja-'))).toHaveLength(12);
  });

  it('rejects a judge that passes everything', async () => {
    const { ok, agreement } = await check(grading, () => 'pass');
    expect([ok, agreement.kappa, agreement.matrix.onlyJudgePass]).toEqual([false, 0, 12]);
  });

  it('rejects a judge that gives no verdict in Japanese, though it is right wherever it gives one', async () => {
    const { ok, agreement } = await check(grading, ({ key, expected }) => (key.includes('-ja-') ? '合格' : expected));
    expect([ok, agreement.items, agreement.agreement]).toEqual([false, 12, 1]);
  });
});

describe('a judge check', () => {
  it('tells the accuracy judge the day on which its conversations take place', async () => {
    const { ok } = await check('accuracy', ({ expected }, asked) =>
      asked.includes('Tuesday, 2025-06-10') ? expected : '',
    );
    expect(ok).toBe(true);
  });

  it('stops at an exhausted quota', async () => {
    const server = await startModelServer({ quota: 2, record: true });
    const checking = runJudgeCheck({ ...OPTIONS, grading: 'rubric', judge: judgeAt(server.url) }, CONTROL);
    await expect(checking.finally(() => server.close())).rejects.toBeInstanceOf(Halt);
    expect(server.requests().length).toBeLessThan(12);
  });
});
