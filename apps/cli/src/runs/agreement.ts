import type { Agreement } from '@pxchat/contracts';
import { percent, table } from '../text';

/** `reference` says whose verdicts the judge is held against. */
export function agreementLines({ items, matrix, agreement, kappa }: Agreement, reference: string): string[] {
  if (agreement === null) return [`No verdict of the judge can be held against ${reference} yet.`];
  const rows = [
    { judge: 'judge: pass', pass: matrix.bothPass, fail: matrix.onlyJudgePass },
    { judge: 'judge: fail', pass: matrix.onlyJudgeFail, fail: matrix.bothFail },
  ];
  return [
    `The judge agrees with ${reference} on ${percent(agreement)} of ${items} (Cohen’s kappa ${kappa?.toFixed(2) ?? 'undefined'}).`,
    table(rows, { '': ({ judge }) => judge, PASS: ({ pass }) => pass, FAIL: ({ fail }) => fail }),
  ];
}
