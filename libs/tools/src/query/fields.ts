import { Aggregate, type Topic, type TopicField, type TopicMeasure } from '@pxchat/contracts';
import { invalid } from './basics';

export type FieldType = TopicField['type'];

export interface Measure extends TopicMeasure {
  name: string;
  /** The type of its result. */
  type: FieldType;
}

/** A topic's own fields, then those of its joins as `join.field`. */
export function fieldsOf({ fields, joins }: Pick<Topic, 'fields' | 'joins'>): Map<string, TopicField> {
  const joined = joins.flatMap((join) =>
    Object.entries(join.fields).map(([name, field]) => [`${join.name}.${name}`, field] as const),
  );
  return new Map([...Object.entries(fields), ...joined]);
}

export function typeOf(fields: Map<string, TopicField>, name: string): FieldType {
  const field = fields.get(name);
  if (field) return field.type;
  const known = [...fields.keys()].join(', ');
  throw invalid(`There is no field "${name}". Fields: ${known}`, `フィールド「${name}」はありません。候補: ${known}`);
}

/** The measure that a name stands for, if any: one of the topic's, `count`, or such as `sum(amount)`. */
export function findMeasure(topic: Topic, name: string): Measure | undefined {
  const [, aggregate, field] = /^(\w+)(?:\((.*)\))?$/.exec(name) ?? [];
  const inline = Aggregate.safeParse(aggregate?.toLowerCase().replace(/^avg$/, 'average'));
  let measure: TopicMeasure;
  if (Object.hasOwn(topic.measures, name)) measure = topic.measures[name] as TopicMeasure;
  else if (inline.success && (field !== undefined || inline.data === 'count')) {
    measure = { aggregate: inline.data, field: field?.trim().replace(/^\*$/, '') || undefined };
  } else return undefined;
  return { ...measure, name, type: resultType(fieldsOf(topic), name, measure) };
}

function resultType(fields: Map<string, TopicField>, name: string, measure: TopicMeasure): FieldType {
  const { aggregate, field, times } = measure;
  if (field === undefined) {
    if (aggregate === 'count' && times === undefined) return 'number';
    throw invalid(`The measure "${name}" needs a field.`, `メジャー「${name}」には field が必要です。`);
  }
  const type = typeOf(fields, field);
  const isArithmetic = aggregate === 'sum' || aggregate === 'average' || times !== undefined;
  if (isArithmetic && (type !== 'number' || typeOf(fields, times ?? field) !== 'number')) {
    throw invalid(
      `The measure "${name}" needs fields of type number.`,
      `メジャー「${name}」には number 型のフィールドが必要です。`,
    );
  }
  return aggregate === 'min' || aggregate === 'max' ? type : 'number';
}

export function checkJoins(topic: Topic): void {
  for (const [index, { name, from, to, fields }] of topic.joins.entries()) {
    const earlier = topic.joins.slice(0, index);
    if (earlier.some((join) => join.name === name)) {
      throw invalid(`Two joins are named "${name}".`, `結合「${name}」が2つあります。`);
    }
    if (typeOf(fieldsOf({ ...topic, joins: earlier }), from) !== typeOf(fieldsOf({ fields, joins: [] }), to)) {
      throw invalid(
        `The join "${name}" needs ${from} and ${to} to have one type.`,
        `結合「${name}」の ${from} と ${to} は同じ型にしてください。`,
      );
    }
  }
}
