import { type Check, type Message, say } from '@pxchat/contracts';
import { plain } from '../formats/documents';
import { isRecord } from '../formats/source';
import { BadValue, quote } from '../problems';
import { toText } from './values';

/** What a test's assertions become. `skipped` are those with no equivalent. */
export interface Converted {
  checks: Check[];
  notes: string[];
  references: string[];
  skipped: { assertion: unknown; message: Message }[];
}

type Assertion = Record<string, unknown>;

const RUBRICS = ['llm-rubric', 'grade', 'g-eval', 'model-graded-closedqa'];
const REFERENCES = ['factuality', 'model-graded-factuality'];

/** promptfoo reads `type:value` in a cell only for a type that it knows; any other text must equal the answer. */
const TYPED_CELL = new RegExp(
  '^((?:not-)?(?:i?contains(?:-[a-z]+)?|is-[a-z-]+|equals|regex|starts-with|latency|cost|grade|llm-rubric|g-eval|' +
    'model-graded-[a-z]+|factuality|javascript|fn|eval|python|ruby|file|webhook|similar|levenshtein|rouge-[a-z]|bleu|' +
    'gleu|meteor|perplexity(?:-score)?|classifier|moderation|guardrails|pi|answer-relevance|context-[a-z]+|' +
    'conversation-relevance|finish-reason|select-best|max-score|word-count|tool-call-f1|trace-[a-z-]+|search-rubric))' +
    '(?:\\((\\d+(?:\\.\\d+)?)\\))?(?::(.*))?$',
  's',
);

/** Lifts a test's `vars` to columns, with its other keys spelled as promptfoo spells them in a sheet. */
export function flattenTest(test: Record<string, unknown>, defaults?: Assertion): Record<string, unknown> {
  if (!isRecord(test.vars) && !defaults) return test;
  const { vars, assert, metadata, ...others } = test;
  return {
    ...(isRecord(defaults?.vars) ? defaults.vars : {}),
    ...(isRecord(vars) ? vars : { vars }),
    ...Object.fromEntries(Object.entries(others).map(([key, value]) => [`__${key}`, value])),
    ...(metadata === undefined ? {} : { metadata }),
    __expected: [defaults?.assert ?? [], assert ?? []].flat(),
  };
}

function parseCell(text: string): Assertion {
  const [, type, threshold, value] = TYPED_CELL.exec(text.trim()) ?? [];
  if (!type) return { type: 'equals', value: text };
  const isList = /-(?:any|all)$/.test(type);
  return { type, threshold, value: isList ? value?.split(',').map((item) => item.trim()) : value?.trim() };
}

function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

function toChecks({ type, value, threshold }: Assertion, texts: string[]): Check[] | undefined {
  const ignoreCase = /^(?:not-)?icontains/.test(String(type)) ? { ignoreCase: true } : {};
  const limit = Number(plain(threshold ?? value));
  const [text] = texts;
  if (type === 'is-json' && (value === undefined || isRecord(value))) {
    return [{ type: 'json-schema', schema: plain(value ?? {}) as Record<string, unknown> }];
  }
  if (type === 'latency' && limit > 0) return [{ type: 'max-latency', ms: limit }];
  if (type === 'cost' && limit >= 0) return [{ type: 'max-cost', usd: limit }];
  if (text === undefined) return undefined;
  switch (String(type).replace('icontains', 'contains')) {
    case 'equals':
      return isRecord(value) || Array.isArray(value)
        ? [{ type: 'json-schema', schema: { const: plain(value) } }]
        : [{ type: 'equals', value: text }];
    case 'contains':
    case 'contains-all':
      return texts.map((item) => ({ type: 'contains', value: item, ...ignoreCase }));
    case 'not-contains':
    case 'not-contains-any':
      return texts.map((item) => ({ type: 'not-contains', value: item, ...ignoreCase }));
    case 'contains-any':
      return [{ type: 'regex', value: texts.map(escapeRegex).join('|'), ...ignoreCase }];
    case 'starts-with':
      return [{ type: 'regex', value: `^${escapeRegex(text)}` }];
    case 'regex':
      return [{ type: 'regex', value: text }];
    default:
      return undefined;
  }
}

/** Fills `{{variable}}` as promptfoo would. Undefined where the value needs more: a filter, a loop or a file. */
function fillVariables(text: string, valueOf: (name: string) => string | null): string | undefined {
  let isComplete = !text.includes('{%') && !/^(?:file:\/\/|package:)/.test(text);
  const filled = text.replace(/\{\{([^{}]*)\}\}/g, (_, name: string) => {
    const value = valueOf(name.trim());
    isComplete &&= value !== null;
    return value ?? '';
  });
  return isComplete ? filled : undefined;
}

/** `isUsable` holds a check to what graders can run: promptfoo's regexes and schemas allow more. */
export function convertAssertions(
  cells: unknown[],
  valueOf: (name: string) => string | null,
  isUsable: (checks: Check[]) => boolean,
): Converted {
  const converted: Converted = { checks: [], notes: [], references: [], skipped: [] };
  const convert = (item: unknown): void => {
    const assertion = isRecord(item) ? item : parseCell(toText(item) ?? '');
    const { type, value, transform, weight, threshold } = assertion;
    if (typeof type !== 'string' && !('$ref' in assertion)) {
      throw new BadValue('An assertion needs a "type".', 'アサーションには "type" が必要です。');
    }
    if (type === 'assert-set' && threshold === undefined && Array.isArray(assertion.assert)) {
      assertion.assert.forEach(convert);
      return;
    }
    const filled = [value ?? []].flat().map((part) => fillVariables(toText(part) ?? '', valueOf));
    const texts = filled.filter((text) => text !== undefined);
    // A transform changes what is checked, and an assertion of weight 0 never fails a promptfoo test.
    const isPlain = texts.length === filled.length && transform === undefined && weight !== 0;
    const checks = isPlain ? toChecks(assertion, texts) : undefined;
    if (checks && isUsable(checks)) converted.checks.push(...checks);
    else if (isPlain && texts.length > 0 && RUBRICS.includes(String(type))) converted.notes.push(...texts);
    else if (isPlain && texts.length > 0 && REFERENCES.includes(String(type))) converted.references.push(...texts);
    else {
      const name = quote(String(type ?? '$ref'));
      const message = say(
        `The ${name} assertion has no equivalent as written and will not run. It is kept in the case's metadata.`,
        `アサーション ${name} はこの形では変換できないため、実行されません。ケースのメタデータに残します。`,
      );
      converted.skipped.push({ assertion: plain(item), message });
    }
  };
  cells
    .flat()
    .filter((item) => item !== null && item !== '')
    .forEach(convert);
  return converted;
}
