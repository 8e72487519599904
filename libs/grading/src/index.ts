export { validateChecks } from './checks/validate';
export { changeCriteria } from './criteria';
export { DEFAULT_CRITERIA } from './default-criteria';
