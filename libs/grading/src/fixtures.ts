import type { Grade } from '@pxchat/contracts';
import type { CallControl } from '@pxchat/models';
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
