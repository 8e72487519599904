import type { TopicFilter } from '@pxchat/contracts';
import { fold, invalid, memoize, type Value } from './basics';
import type { FieldType } from './fields';
import { readNumber } from './notations';
import { periodOf, type Calendar } from './periods';

export interface Filter {
  field: string;
  holds(value: Value): boolean;
  /** With relative dates spelled out, so that agent and judge see which days were counted. */
  description: string;
}

type Operand = string | number;
/** Every operand is a range: a period is its days, and any other value is just itself. */
type Range = [Operand, Operand];

function rangeOf(operand: Operand, type: FieldType, calendar: Calendar): Range {
  if (type === 'date') return periodOf(String(operand), calendar);
  const value = type === 'text' ? fold(String(operand)) : readNumber(String(operand));
  if (value !== undefined) return [value, value];
  throw invalid(`"${operand}" is not a number.`, `「${operand}」は数値ではありません。`);
}

function predicate(op: TopicFilter['op'], ranges: Range[]): (value: Operand) => boolean {
  const [[low, high] = ['', ''], [, end] = ['', '']] = ranges;
  const within = (value: Operand): boolean => ranges.some(([first, last]) => first <= value && value <= last);
  const without = (value: Operand): boolean => !within(value);
  const predicates: Record<typeof op, typeof within> = {
    '=': within,
    in: within,
    '!=': without,
    not_in: without,
    '<': (value) => value < low,
    '<=': (value) => value <= high,
    '>': (value) => value > high,
    '>=': (value) => value >= low,
    between: (value) => low <= value && value <= end,
    contains: (value) => String(value).includes(String(low)),
    is_empty: () => false,
    is_not_empty: () => true,
  };
  return predicates[op];
}

function operandsOf({ field, op, value }: TopicFilter, type: FieldType): Operand[] {
  if (op === 'is_empty' || op === 'is_not_empty') return [];
  if (op === 'contains' && type !== 'text') {
    throw invalid(
      `contains needs text, and ${field} is a ${type}.`,
      `contains は text 型でない ${field} には使えません。`,
    );
  }
  const operands = [value ?? []].flat();
  const count = op === 'between' ? 2 : 1;
  const takesList = ['=', '!=', 'in', 'not_in'].includes(op);
  if (takesList ? operands.length >= count : operands.length === count) return operands;
  throw invalid(
    `The filter "${field} ${op}" needs ${count === 1 ? 'a value' : 'two values'}.`,
    `フィルター「${field} ${op}」には値が ${count} つ必要です。`,
  );
}

/** As in SQL, an empty cell passes no comparison. Unlike in SQL, text matches whatever its case or width. */
export function compileFilter(filter: TopicFilter, type: FieldType, calendar: Calendar): Filter {
  const { field, op } = filter;
  const operands = operandsOf(filter, type);
  const ranges = operands.map((operand) => rangeOf(operand, type, calendar));
  const test = predicate(op, ranges);
  const shown = type === 'date' ? ranges.map((range) => [...new Set(range)].join('..')) : operands;
  return {
    field,
    holds: memoize((value) => (value === null ? op === 'is_empty' : test(type === 'text' ? fold(`${value}`) : value))),
    description: `${field} ${op} ${shown.join(', ')}`.trim(),
  };
}
