import { z } from 'zod';
import { Name } from './common';

/** A CSV table in `/sources` that the `query` tool can ask. */
export const Topic = z.looseObject({ name: Name, table: z.string().min(1) });
export type Topic = z.infer<typeof Topic>;
