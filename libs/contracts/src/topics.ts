import { z } from 'zod';
import { Name } from './common';

const Description = z.string().max(20_000);
const TablePath = z.string().min(1).max(1024).describe('A CSV file in /sources');
/** Dots and brackets are left to `join.field` and `sum(field)`. */
const FieldName = Name.regex(/^[^.()]+$/, 'A name cannot hold ".", "(" or ")"');

export const DateGrain = z.enum(['day', 'week', 'month', 'quarter', 'year']);
export type DateGrain = z.infer<typeof DateGrain>;

export const Aggregate = z.enum(['count', 'count_distinct', 'sum', 'average', 'min', 'max']);
export type Aggregate = z.infer<typeof Aggregate>;

const FilterValue = z.union([z.string().max(1000), z.number()]);

export const TopicFilter = z.strictObject({
  field: Name.describe('A field, or a measure to filter the totals'),
  op: z
    .enum(['=', '!=', '<', '<=', '>', '>=', 'between', 'in', 'not_in', 'contains', 'is_empty', 'is_not_empty'])
    .default('='),
  value: z
    .union([FilterValue, z.array(FilterValue).max(1000)])
    .optional()
    .describe(
      'A list for in, not_in and between (both ends included). A date field takes a period: 2024-04-01, 2024-04, ' +
        '2024-Q2, 2024, today, yesterday, this|last|next week|month|quarter|year, last N days|weeks|months (whole ' +
        'periods before the current one), N days|weeks|months ago, week|month|quarter|year to date',
    ),
});
export type TopicFilter = z.infer<typeof TopicFilter>;

/** What the `query` tool is asked. */
export const TopicQuery = z.strictObject({
  topic: Name,
  dimensions: z.array(Name).max(50).default([]).describe('Fields to group by; with no measure, the columns to list'),
  measures: z
    .array(Name)
    .max(50)
    .default([])
    .describe('The topic’s measures, count, or sum|average|min|max|count|count_distinct(field)'),
  filters: z.array(TopicFilter).max(50).default([]).describe('All must hold'),
  dateGrain: DateGrain.default('day').describe('How date dimensions are grouped'),
  sort: z
    .array(z.strictObject({ field: Name, direction: z.enum(['asc', 'desc']).default('asc') }))
    .max(10)
    .default([]),
  limit: z.int().min(1).max(1000).default(100),
});
export type TopicQuery = z.infer<typeof TopicQuery>;

export const TopicField = z.strictObject({
  type: z.enum(['text', 'number', 'date']).default('text'),
  column: Name.optional().describe('The header in the file, if it is not the field’s name'),
  description: Description.optional(),
});
export type TopicField = z.infer<typeof TopicField>;

export const TopicTable = z.strictObject({
  table: TablePath,
  fields: z.record(FieldName, TopicField).describe('The columns that the agent may use'),
  decimal: z.enum(['.', ',']).optional().describe('The decimal mark, where the file leaves it in doubt'),
  date_order: z.enum(['dmy', 'mdy']).optional().describe('How to read 01/02/2024'),
});
export type TopicTable = z.infer<typeof TopicTable>;

/** Each row finds at most one row of the joined table, whose fields are then `name.field`. */
export const TopicJoin = z.strictObject({
  name: FieldName,
  from: Name.describe('A field of the topic, or of an earlier join'),
  to: FieldName.describe('The joined table’s field that is unique'),
  ...TopicTable.shape,
});
export type TopicJoin = z.infer<typeof TopicJoin>;

export const TopicMeasure = z.strictObject({
  aggregate: Aggregate,
  field: Name.optional().describe('Left out, count counts rows'),
  times: Name.optional().describe('A number field to multiply each value by, such as a unit price'),
  description: Description.optional(),
});
export type TopicMeasure = z.infer<typeof TopicMeasure>;

/** A CSV table in `/sources` that the `query` tool can ask. */
export const Topic = z.strictObject({
  name: Name,
  description: Description.optional(),
  ...TopicTable.shape,
  joins: z.array(TopicJoin).max(20).default([]),
  measures: z.record(FieldName, TopicMeasure).default({}),
  week_start: z.enum(['monday', 'sunday']).default('monday'),
  ai_context: Description.optional().describe('Guidance for the agent'),
  sample_queries: z
    .array(z.strictObject({ prompt: Description, query: TopicQuery.omit({ topic: true }) }))
    .max(50)
    .default([]),
});
export type Topic = z.infer<typeof Topic>;
