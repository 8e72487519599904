import { readDirectives } from './directives';
import { type ChatRequest, type JsonSchema, messageText, type Reply } from './wire';

const PLAIN_VERDICT: JsonSchema = {
  type: 'object',
  properties: { reason: {}, pass: { type: 'boolean' }, score: { type: 'number', minimum: 0, maximum: 1 } },
};

/** A value of the schema in which every field that can says "good" or "bad". `score` overrides every score. */
function verdictFor(root: JsonSchema, good: boolean, score: number | undefined): unknown {
  function choose(values: unknown[]): unknown {
    if (values.every((value) => typeof value === 'number')) return score ?? Math[good ? 'max' : 'min'](...values);
    const wanted = good ? ['pass', 'none'] : ['fail'];
    return values.find((value) => wanted.includes(String(value).toLowerCase())) ?? values[0];
  }

  function valueOf(schema: JsonSchema, field: string): unknown {
    if (schema.$ref) {
      const path = schema.$ref.split('/').slice(1);
      return valueOf(
        path.reduce((node, step) => Reflect.get(node, step), root),
        field,
      );
    }
    if (schema.enum) return choose(schema.enum);
    const branches = schema.anyOf ?? schema.oneOf;
    if (branches?.every((branch) => 'const' in branch)) return choose(branches.map((branch) => branch.const));
    if (branches) return valueOf(branches.find(({ type }) => type !== 'null') ?? {}, field);
    if ('const' in schema) return schema.const;

    const [type] = [schema.type].flat();
    if (type === 'boolean') return good;
    if (type === 'array') return [];
    if (type === 'object') {
      return Object.fromEntries(Object.entries(schema.properties ?? {}).map(([key, of]) => [key, valueOf(of, key)]));
    }
    if (type !== 'integer' && type !== 'number') {
      return good ? 'The answer agrees with the reference. GRADE: C' : 'The answer is wrong. GRADE: I';
    }
    if (/confidence/i.test(field)) return type === 'number' ? 0.9 : Math.min(schema.maximum ?? 90, 90);
    return score ?? (good ? Math.min(schema.maximum ?? 5, 100) : Math.max(schema.minimum ?? 1, 0));
  }

  return valueOf(root, '');
}

/** Whether the answer of the latest turn in a text is marked good. */
function latestIsGood(text: string): boolean {
  let latest = { turn: -1, good: false };
  for (const [, mark, turn] of text.matchAll(/MARK-(GOOD|BAD)-(\d+)/g)) {
    if (Number(turn) >= latest.turn) latest = { turn: Number(turn), good: mark === 'GOOD' };
  }
  return latest.good;
}

/** A model that grades by the agent's marks, and misbehaves as `[[judge …]]` tells it to. */
export function scriptedJudge(request: ChatRequest): Reply {
  const text = request.messages.map(messageText).join('\n');
  const [fault, argument] = (readDirectives(text).judge?.at(-1) ?? '').split(' ');
  const format = request.response_format?.json_schema;
  const tool = request.tools?.[0]?.function;
  const schema = format?.schema ?? tool?.parameters ?? PLAIN_VERDICT;
  const score = fault === 'score' ? Number(argument) : undefined;
  const good = latestIsGood(text);
  const verdict = JSON.stringify(verdictFor(schema, good, score));
  const opposite = (): string => JSON.stringify(verdictFor(schema, !good, score));
  const structured = (json: string): Reply =>
    tool && !format ? { call: { name: tool.name, arguments: json } } : { text: json };

  switch (fault) {
    case 'http':
      return { status: Number(argument) };
    case 'garbage':
      return { text: '評価できません' };
    case 'fenced':
      return { text: '```json\n' + verdict + '\n```' };
    case 'think':
      return { text: `<think>${opposite()}</think>${verdict}` };
    case 'two':
      return { text: `The answer said ${opposite()}. Mine: ${verdict}` };
    case 'empty':
      return structured('{}');
    case 'cut':
      return structured(verdict.slice(0, -12));
    default:
      return structured(verdict);
  }
}
