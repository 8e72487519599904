import { LIMITS, say } from '@pxchat/contracts';
import type { Budget } from '../limits';
import { BadValue, causeOf, invalid } from '../problems';

/** A number that would not print as it was written: `007`, `1.10`, a 19-digit id. Text fields take the spelling. */
export class Spelled {
  constructor(
    readonly text: string,
    private readonly value: number,
  ) {}

  toJSON(): number | string {
    return /^[+-]?\d+$/.test(this.text) || !Number.isFinite(this.value) ? this.text : this.value;
  }
}

function keepSpelling(text: string, value: number): number | Spelled {
  return String(value) === text ? value : new Spelled(text, value);
}

/** A case's own fields sit a few levels down: in the file, its list, a record and a turn. */
const FILE_DEPTH = LIMITS.jsonDepth + 8;

function tooDeep(): BadValue {
  return new BadValue(
    `A value is nested more than ${LIMITS.jsonDepth} levels deep.`,
    `値の入れ子が ${LIMITS.jsonDepth} 階層を超えています。`,
  );
}

/** Charges a value's size, with every alias written out, to the budget. A value that refers to itself is too deep. */
export function weigh(value: unknown, budget?: Budget, depthLeft: number = FILE_DEPTH): void {
  if (typeof value !== 'object' || value === null || value instanceof Spelled) {
    budget?.spend(typeof value === 'string' ? value.length + 2 : 4);
    return;
  }
  if (depthLeft === 0) throw tooDeep();
  budget?.spend(16);
  if (!Array.isArray(value)) for (const key in value) budget?.spend(key.length);
  for (const item of Array.isArray(value) ? value : Object.values(value)) weigh(item, budget, depthLeft - 1);
}

export function checkDepth(value: unknown): void {
  weigh(value, undefined, LIMITS.jsonDepth);
}

/** The value as ordinary JSON data. */
export function plain(value: unknown): unknown {
  return typeof value === 'object' ? JSON.parse(JSON.stringify(value)) : value;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text, (_, value: unknown, context?: { source?: string }) =>
      typeof value === 'number' ? keepSpelling(context?.source ?? String(value), value) : value,
    );
  } catch (error) {
    if ((error as Error).name === 'RangeError') throw tooDeep();
    throw new BadValue(`This is not valid JSON: ${causeOf(error)}`, `JSON として正しくありません: ${causeOf(error)}`);
  }
}

/** The documents of a YAML file. Dates, `yes` and `no` stay text, and no tag runs code. */
export async function parseYaml(text: string): Promise<unknown[]> {
  const yaml = await import('js-yaml');
  const numbers = [yaml.intCoreTag, yaml.floatCoreTag].map((tag) => ({
    ...tag,
    resolve: (source: string, isExplicit: boolean, name: string): unknown => {
      const value = tag.resolve(source, isExplicit, name);
      return typeof value === 'number' ? keepSpelling(source, value) : value;
    },
  }));
  const schema = yaml.CORE_SCHEMA.withTags(numbers, yaml.mergeTag);
  try {
    return yaml.loadAll(text, { schema, maxDepth: FILE_DEPTH, maxTotalMergeKeys: 10 * LIMITS.importRows });
  } catch (error) {
    const at = error instanceof yaml.YAMLException ? error.mark?.line : undefined;
    const cause = error instanceof yaml.YAMLException ? error.reason : causeOf(error);
    const where = at === undefined ? say('', '') : say(` at line ${at + 1}`, `${at + 1} 行目: `);
    throw invalid(
      `The file is not valid YAML${where.en}: ${cause}.`,
      `YAML として正しくありません（${where.ja}${cause}）。`,
    );
  }
}
