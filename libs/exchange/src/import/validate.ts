import { CaseFields, type Check, type Problem, schemaProblems } from '@pxchat/contracts';
import { validateChecks } from '@pxchat/grading';
import { checkDepth } from '../formats/documents';
import { attempt } from '../problems';

const StatedFields = CaseFields.partial();

/** The faults that each of these fields has on its own. */
export function fieldProblems(fields: Partial<CaseFields>): Problem[] {
  const problems = schemaProblems(StatedFields, fields);
  for (const path of ['metadata', 'checks'] as const) attempt(problems, { path }, () => checkDepth(fields[path]));
  return problems.length > 0 || !fields.checks?.length ? problems : validateChecks(fields.checks);
}

export function areUsable(checks: Check[]): boolean {
  return fieldProblems({ checks }).length === 0;
}
