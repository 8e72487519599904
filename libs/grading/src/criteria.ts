import { type Criteria, type CriteriaChanges, type Problem, Refusal, say } from '@pxchat/contracts';
import { mapValues, omitBy } from 'es-toolkit';
import { patternProblem } from './patterns';

function changed<T extends object>(base: T, changes: Partial<T> = {}): T {
  return { ...base, ...omitBy(changes, (value) => value === undefined) };
}

function formatProblems({ minChars, maxChars, forbiddenPatterns }: Criteria['formatGate']): Problem[] {
  const problems = forbiddenPatterns.flatMap((pattern, index): Problem[] => {
    const message = patternProblem(pattern);
    return message ? [{ path: `formatGate.forbiddenPatterns.${index}`, message }] : [];
  });
  if (minChars !== null && maxChars !== null && minChars > maxChars) {
    const message = say(
      `The minimum length (${minChars}) is above the maximum (${maxChars}), so no answer could pass.`,
      `最小文字数（${minChars}）が最大文字数（${maxChars}）を超えているため、どの回答も合格できません。`,
    );
    problems.push({ path: 'formatGate.minChars', message });
  }
  return problems;
}

/** `base` with the changes applied. A list is replaced whole. Refuses a format gate that could not work. */
export function changeCriteria(base: Criteria, { axes, minScores, formatGate, ...rest }: CriteriaChanges): Criteria {
  const criteria: Criteria = {
    ...changed(base, rest),
    axes: mapValues(base.axes, (definition, axis) => changed(definition, axes?.[axis])),
    minScores: changed(base.minScores, minScores),
    formatGate: changed(base.formatGate, formatGate),
  };
  const problems = formatProblems(criteria.formatGate);
  if (problems.length === 0) return criteria;
  throw new Refusal('invalid', say('The format gate is not valid.', '形式ゲートの設定が正しくありません。'), problems);
}
