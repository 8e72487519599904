import { CaseFields, type Check, type Problem, say } from '@pxchat/contracts';
import { validateChecks } from '@pxchat/grading';
import { z } from 'zod';
import { checkDepth } from '../formats/documents';
import { attempt } from '../problems';

const StatedFields = CaseFields.partial();
const japanese = z.locales.ja().localeError;

/** The ways in which a value breaks a schema, in both languages. */
export function schemaProblems(schema: z.ZodType, value: unknown): Problem[] {
  const issues = schema.safeParse(value).error?.issues ?? [];
  const translated = issues.length > 0 ? schema.safeParse(value, { error: japanese }).error?.issues : [];
  return issues.map(({ path, message }, index) => ({
    path: path.join('.'),
    message: say(message, translated?.[index]?.message ?? message),
  }));
}

/** The faults that each of these fields has on its own. */
export function fieldProblems(fields: Partial<CaseFields>): Problem[] {
  const problems = schemaProblems(StatedFields, fields);
  for (const path of ['metadata', 'checks'] as const) attempt(problems, { path }, () => checkDepth(fields[path]));
  return problems.length > 0 || !fields.checks?.length ? problems : validateChecks(fields.checks);
}

export function areUsable(checks: Check[]): boolean {
  return fieldProblems({ checks }).length === 0;
}
