import type { Today, Topic, TopicQuery } from '@pxchat/contracts';
import { invalid, memoize, type Value } from './basics';
import { checkJoins, fieldsOf, findMeasure, typeOf, type Measure } from './fields';
import { compileFilter, type Filter } from './filters';
import { grainLabel } from './periods';

/** A query checked against its topic, with no table read yet. */
export interface Plan {
  dimensions: { field: string; label(value: Value): Value }[];
  measures: Measure[];
  rowFilters: Filter[];
  /** Filters on measures, by their column in the result. */
  totalFilters: (Filter & { column: number })[];
  sort: { column: number; sign: 1 | -1 }[];
  columns: string[];
}

export function planQuery(topic: Topic, query: Omit<TopicQuery, 'topic'>, today: Today): Plan {
  checkJoins(topic);
  const fields = fieldsOf(topic);
  const calendar = { today, weekStart: topic.week_start };
  const columns = [...query.dimensions, ...query.measures];
  if (!columns.length) {
    throw invalid('Ask for a dimension or a measure.', 'ディメンションかメジャーを1つ以上指定してください。');
  }
  const columnOf = (name: string): number => {
    if (columns.includes(name)) return columns.indexOf(name);
    throw invalid(
      `"${name}" must be one of the query's dimensions or measures.`,
      `「${name}」はクエリのディメンションかメジャーに含めてください。`,
    );
  };

  const byGrain = memoize((date: Value) => date && grainLabel(String(date), query.dateGrain, calendar.weekStart));
  const dimensions = query.dimensions.map((field) => ({
    field,
    label: typeOf(fields, field) === 'date' ? byGrain : (value: Value) => value,
  }));
  const measures = query.measures.map((name) => {
    const measure = findMeasure(topic, name);
    if (measure) return measure;
    const known = [...Object.keys(topic.measures), 'count', 'sum(field)'].join(', ');
    throw invalid(
      `There is no measure "${name}". Measures: ${known}`,
      `メジャー「${name}」はありません。候補: ${known}`,
    );
  });

  const sort = query.sort.map(({ field, direction }) => ({
    column: columnOf(field),
    sign: direction === 'asc' ? (1 as const) : (-1 as const),
  }));
  // Groups that tie go by their dimensions, so that a limit cuts the same rows whatever the file's order.
  if (measures.length) sort.push(...dimensions.map((_, column) => ({ column, sign: 1 as const })));

  const plan: Plan = { dimensions, measures, rowFilters: [], totalFilters: [], sort, columns };
  for (const filter of query.filters) {
    const measure = fields.has(filter.field) ? undefined : findMeasure(topic, filter.field);
    const compiled = compileFilter(filter, measure?.type ?? typeOf(fields, filter.field), calendar);
    if (measure) plan.totalFilters.push({ ...compiled, column: columnOf(filter.field) });
    else plan.rowFilters.push(compiled);
  }
  return plan;
}
