import { type Check, type Message, type Problem, say } from '@pxchat/contracts';
import { patternProblem } from '../patterns';
import { causeOf } from '../text';
import { compileSchema } from './json-schema';

function schemaProblem(schema: Record<string, unknown>): Message | null {
  try {
    compileSchema(schema);
    return null;
  } catch (error) {
    const cause = causeOf(error);
    return say(`The JSON schema cannot be used: ${cause}`, `この JSON スキーマは使用できません: ${cause}`);
  }
}

function problemOf(check: Check): Message | null {
  if (check.type === 'regex') return patternProblem(check.value);
  return check.type === 'json-schema' ? schemaProblem(check.schema) : null;
}

/** The checks that could never be run, so that they are refused when a case is saved. */
export function validateChecks(checks: Check[]): Problem[] {
  return checks.flatMap((check, index) => {
    const message = problemOf(check);
    return message ? [{ path: `checks.${index}`, message }] : [];
  });
}
