export { validateChecks } from './checks/validate';
export { changeCriteria } from './criteria';
export { DEFAULT_CRITERIA } from './default-criteria';
export { createGrader, type Grader } from './grader';
export { runJudgeCheck } from './judge-check/judge-check';
