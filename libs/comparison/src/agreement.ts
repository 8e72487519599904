import type { Agreement, Verdict } from '@pxchat/contracts';
import { cohensKappa } from '@pxchat/stats';

/** How far a judge's verdicts agree with reference verdicts on the same answers. */
export function agreement(pairs: readonly { judge: Verdict; reference: Verdict }[]): Agreement {
  const count = (judge: Verdict, reference: Verdict): number =>
    pairs.filter((pair) => pair.judge === judge && pair.reference === reference).length;
  const matrix = {
    bothPass: count('pass', 'pass'),
    onlyJudgePass: count('pass', 'fail'),
    onlyJudgeFail: count('fail', 'pass'),
    bothFail: count('fail', 'fail'),
  };
  return {
    items: pairs.length,
    matrix,
    agreement: pairs.length === 0 ? null : (matrix.bothPass + matrix.bothFail) / pairs.length,
    kappa: cohensKappa(pairs.map(({ judge, reference }) => [judge, reference] as const)),
  };
}
