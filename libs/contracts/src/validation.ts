import { z } from 'zod';
import { type Problem, Refusal, say } from './message';

const MOST_PROBLEMS = 100;
const japanese = z.locales.ja().localeError;

/** The ways in which a value breaks a schema, in both languages. */
export function schemaProblems(schema: z.ZodType, value: unknown): Problem[] {
  const issues = schema.safeParse(value).error?.issues ?? [];
  const translated = issues.length > 0 ? schema.safeParse(value, { error: japanese }).error?.issues : [];
  return issues.slice(0, MOST_PROBLEMS).map(({ path, message }, index) => ({
    path: path.join('.'),
    message: say(message, translated?.[index]?.message ?? message),
  }));
}

/** The parsed value, or a refusal that names each field at fault. */
export function validated<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const problems = schemaProblems(schema, value);
  const [{ path, message }] = problems as [Problem];
  const field = path ? `${path}: ` : '';
  const text = say(
    `The request is not valid. ${field}${message.en}`,
    `入力内容が正しくありません。${field}${message.ja}`,
  );
  throw new Refusal('invalid', text, problems);
}
