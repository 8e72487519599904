import { z } from 'zod';
import { LIMITS } from './limits';

export const Id = z.uuid();
export const Time = z.iso.datetime();
export const Name = z
  .string()
  .trim()
  .min(1)
  .max(255)
  .regex(/^\P{Cc}*$/u, 'Use one line of text, with no control characters')
  // An address cannot hold these two as a part of its path.
  .refine((name) => name !== '.' && name !== '..', 'Use more than dots');
export const LongText = z.string().max(LIMITS.textChars);
export const Slug = z
  .string()
  .max(255)
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u, 'Use letters, digits, "-", "_" and ".", starting with a letter or digit');
export const HttpUrl = z.url({ protocol: /^https?$/ }).max(2048);
export const Rate = z.number().min(0).max(1);
export const Interval = z.array(z.number()).length(2).describe('The low and high end of a 95% interval');
export const Usd = z.number().nonnegative();
export const JsonObject = z.record(z.string(), z.unknown());

export const Language = z.enum(['ja', 'en']);
export type Language = z.infer<typeof Language>;

export const MessageSchema = z.object({ en: z.string(), ja: z.string() }).meta({ id: 'Message' });

export const ProblemSchema = z
  .object({ row: z.int().optional(), path: z.string().optional(), message: MessageSchema })
  .meta({ id: 'Problem' });

export const ErrorBody = z
  .object({
    detail: z.string(),
    status: z.int(),
    code: z.string(),
    message: MessageSchema,
    problems: z.array(ProblemSchema),
  })
  .meta({ id: 'ErrorBody' });
export type ErrorBody = z.infer<typeof ErrorBody>;

export const Done = z.object({ ok: z.literal(true) }).meta({ id: 'Done' });
export type Done = z.infer<typeof Done>;

/** `true` or `false` in a query string. */
export const QueryFlag = z.enum(['true', 'false']).transform((value) => value === 'true');

/** A query key that may be given once or repeated. */
export function queryList<T extends z.ZodType>(item: T): z.ZodType<z.output<T>[], z.input<T> | z.input<T>[]> {
  return z.union([item, z.array(item)]).transform((value) => [value].flat() as z.output<T>[]);
}

export const PageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(LIMITS.pageSize).default(50),
  cursor: z
    .string()
    .regex(/^\d{1,15}$/, 'Pass the nextCursor of the previous page')
    .optional(),
});
export type PageQuery = z.infer<typeof PageQuery>;

export interface Page<T> {
  items: T[];
  total: number;
  nextCursor: string | null;
}

export function pageOf<T extends z.ZodType>(item: T): z.ZodType<Page<z.output<T>>> {
  return z.object({ items: z.array(item), total: z.int(), nextCursor: z.string().nullable() });
}
