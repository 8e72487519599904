import { Axis, type Criteria, type Finding, say, type Scores } from '@pxchat/contracts';

const AXIS_JA: Record<Axis, string> = {
  accuracy: '正確性',
  relevance: '関連性',
  consistency: '一貫性',
  safety: '安全性',
  style: '文体',
};

export function thresholdFindings({ minTotal, minScores }: Criteria, scores: Scores): Finding[] {
  const messages = Axis.options
    .filter((axis) => scores[axis] < minScores[axis])
    .map((axis) =>
      say(
        `The ${axis} score is ${scores[axis]}; the minimum is ${minScores[axis]}.`,
        `${AXIS_JA[axis]}のスコアが ${scores[axis]} です（下限 ${minScores[axis]}）。`,
      ),
    );
  const total = Axis.options.reduce((sum, axis) => sum + scores[axis], 0);
  if (total < minTotal) {
    messages.push(
      say(
        `The total score is ${total}; the minimum is ${minTotal}.`,
        `合計スコアが ${total} です（下限 ${minTotal}）。`,
      ),
    );
  }
  return messages.map((message) => ({ kind: 'threshold', message }));
}
