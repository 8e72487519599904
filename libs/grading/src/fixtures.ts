import { randomUUID } from 'node:crypto';
import type { FrozenModel, Grade } from '@pxchat/contracts';
import { type CallControl, type ModelClient, openModel } from '@pxchat/models';
import { DEFAULT_CRITERIA } from './default-criteria';
import { createGrader, type GraderOptions } from './grader';
import type { Subject } from './subject';

export const SEEDED = { seed: 20270102, numRuns: 300 };
export const CONTROL: CallControl = { signal: new AbortController().signal };
export const OPTIONS: GraderOptions = {
  grading: 'match',
  criteria: DEFAULT_CRITERIA,
  judge: null,
  today: { date: '2027-03-14', timeZone: 'Asia/Tokyo' },
  lang: 'auto',
};

export function grade(subject: Subject, options?: Partial<GraderOptions>): Promise<Grade> {
  return createGrader({ ...OPTIONS, ...options }).grade(subject, CONTROL);
}

export function kinds({ findings }: Grade): string[] {
  return findings.map(({ kind }) => kind);
}

/** A judge at which one reply of the fake model server costs $0.00039. */
export function judgeAt(baseUrl: string, changes?: Partial<FrozenModel>): ModelClient {
  const prices = { input: 1, cached: 0.1, output: 2 };
  const profile = { name: 'judge', model: 'judge', parameters: {}, prices, concurrency: null, baseUrl };
  return openModel({ id: randomUUID(), api: 'openai-completions', ...profile, ...changes }, undefined);
}
