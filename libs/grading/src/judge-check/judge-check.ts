import { agreement } from '@pxchat/comparison';
import type { Criteria, JudgeCheck, Today } from '@pxchat/contracts';
import type { CallControl, ModelClient } from '@pxchat/models';
import { limitAsync } from 'es-toolkit';
import { createGrader } from '../grader';
import type { JudgeGrading } from '../judge/methods';
import { ACCURACY_SET, SET_TODAY } from './accuracy-set';
import { type Item, itemsOf } from './item';
import { RUBRIC_SET } from './rubric-set';

const CONCURRENCY = 4;
/** The share of answers that a judge must get right. One without a verdict counts against it. */
const MIN_RIGHT = 0.9;

interface JudgeCheckOptions {
  grading: JudgeGrading;
  criteria: Criteria;
  judge: ModelClient;
  today: Today;
}

/** Runs a judge over the built-in answers with known verdicts. Rejects only as `ModelClient.complete` does. */
export async function runJudgeCheck(options: JudgeCheckOptions, control: CallControl): Promise<JudgeCheck> {
  const { grading, judge } = options;
  const [set, today] = grading === 'rubric' ? [RUBRIC_SET, options.today] : [ACCURACY_SET, SET_TODAY];
  // The gates say nothing about the judge, and a team's format rules were not written for these answers.
  const formatGate = { ...options.criteria.formatGate, enabled: false };
  const criteria = { ...options.criteria, languageGate: false, formatGate };
  const grader = createGrader({ grading, criteria, judge, today, lang: 'auto' });

  const ended = new AbortController();
  const signal = AbortSignal.any([control.signal, ended.signal]);
  const check = limitAsync(async ({ key, expected, subject }: Item) => {
    signal.throwIfAborted();
    const { outcome, rationale, failure } = await grader.grade(subject, { ...control, signal });
    return { key, expected, outcome, rationale: rationale ?? failure?.message ?? null };
  }, CONCURRENCY);
  // Once one call has halted the check, the others must not go on spending.
  const items = await Promise.all(itemsOf(set).map((item) => check(item))).finally(() => ended.abort());

  const pairs = items.flatMap(({ expected, outcome }) =>
    outcome === 'unscored' ? [] : [{ judge: outcome, reference: expected }],
  );
  const right = items.filter(({ expected, outcome }) => outcome === expected).length;
  return {
    judge: judge.model.name,
    grading,
    ok: right / items.length >= MIN_RIGHT,
    agreement: agreement(pairs),
    items,
  };
}
