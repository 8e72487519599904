import { type ColumnUse, IMPORT_FIELDS, type ImportQuery, type Refusal } from '@pxchat/contracts';
import { COLUMNS, FILE_LIMITS, tooMany } from '../limits';
import { invalid, quote, quoteAll } from '../problems';
import { type Alias, aliasBeside, aliasOf, type Field, isPromptfooColumn, normalise } from './aliases';
import { Template } from './template';

export const PROMPT_FIELDS: readonly Field[] = ['prompt', 'promptJa', 'promptEn'];
/** A record with one of these can make a case: promptfoo's variables stand in for a prompt. */
export const CASE_FIELDS: readonly Field[] = [...PROMPT_FIELDS, 'turns', 'assert'];
export const KEY_FIELDS: readonly Field[] = ['caseKey', 'sourceCaseId'];

/** Each column's field, or null for one that is kept as metadata. */
export type Layout = readonly (Field | null)[];

function parseMap(entries: string[]): Map<string, Field | null> {
  return new Map(
    entries.map((entry) => {
      const name = entry.slice(0, entry.indexOf('='));
      const field = aliasOf(name)?.field;
      if (field) return [entry.slice(name.length + 1), field === 'metadata' ? null : field];
      throw invalid(
        `--map names the unknown field ${quote(name)}. The fields are: ${IMPORT_FIELDS.join(', ')}.`,
        `--map の ${quote(name)} というフィールドはありません。使えるフィールド: ${IMPORT_FIELDS.join(', ')}`,
      );
    }),
  );
}

/** An exact match first, since `a_b` and `ab` can both be columns. */
export function findColumn(columns: readonly string[], wanted: string): number {
  const exact = columns.indexOf(wanted.trim());
  const name = normalise(wanted);
  return exact >= 0 || name === '' ? exact : columns.findIndex((column) => normalise(column) === name);
}

export function noPromptColumn(columns: readonly string[]): Refusal {
  return invalid(
    `No column holds the prompt. The columns are ${quoteAll(columns)}. Call one "question", or pass --map prompt=COLUMN or --template.`,
    `プロンプトの列が見つかりません（列: ${quoteAll(columns)}）。見出しを「質問」にするか、--map prompt=列名 または --template を指定してください。`,
  );
}

function competing(field: Field, columns: string[]): Refusal {
  return invalid(
    `The columns ${quoteAll(columns)} all stand for ${field}. Rename one, or choose with --map ${field}=COLUMN; the others are kept as metadata.`,
    `列 ${quoteAll(columns)} がいずれも ${field} に当たります。見出しを変えるか、--map ${field}=列名 で選んでください。残りはメタデータとして保持します。`,
  );
}

/** Gives the columns of one file their meaning, from their names and the options. */
export class Columns {
  private readonly mapped: Map<string, Field | null>;
  private readonly layouts = new Map<string, Layout>();
  private readonly uses = new Map<string, Field | null>();
  private last?: { columns: readonly string[]; layout: Layout };
  readonly template?: Template;

  constructor({ map = [], template }: Pick<ImportQuery, 'map' | 'template'>) {
    this.mapped = parseMap(map);
    if (template) this.template = new Template(template);
    if (template && this.mapsPrompt()) {
      throw invalid(
        'Pass either --template or --map prompt=COLUMN, not both.',
        '--template と --map prompt=列名 は同時に指定できません。',
      );
    }
  }

  mapsPrompt(): boolean {
    return this.mapped.values().some((field) => field === 'prompt');
  }

  /** The fields that a row would give if it were the header. */
  fieldsIn(cells: readonly string[]): Set<Field> {
    const fields = new Set(this.claims(cells).flatMap((claim) => claim?.field ?? []));
    if (this.template?.columns.some((column) => findColumn(cells, column) >= 0)) fields.add('prompt');
    return fields;
  }

  /** Unlike `layoutOf`, this lets two columns stand for one field. */
  meanings(columns: readonly string[]): Layout {
    const claims = this.claims(columns);
    const strong = new Set(claims.map((claim) => (claim?.isWeak === false ? claim.field : undefined)));
    return claims.map((claim) => (!claim || (claim.isWeak && strong.has(claim.field)) ? null : claim.field));
  }

  layoutOf(columns: readonly string[]): Layout {
    if (this.last?.columns === columns) return this.last.layout;
    const signature = JSON.stringify(columns);
    const layout = this.layouts.get(signature) ?? this.resolve(columns);
    this.layouts.set(signature, layout);
    this.last = { columns, layout };
    return layout;
  }

  /** How the columns seen so far were used. Refuses an option that names a column which none of them is. */
  report(): ColumnUse[] {
    const seen = [...this.uses.keys()];
    const wanted = [...this.mapped.keys(), ...(this.template?.columns ?? [])];
    const unknown = wanted.filter((column) => findColumn(seen, column) < 0);
    if (unknown.length === 0) return [...this.uses].map(([column, field]) => ({ column, field }));
    throw invalid(
      `--map or --template names ${quoteAll(unknown)}, but the file's columns are ${quoteAll(seen)}.`,
      `--map または --template の列 ${quoteAll(unknown)} がファイルにありません（列: ${quoteAll(seen)}）。`,
    );
  }

  private claims(columns: readonly string[]): (Alias | undefined)[] {
    const chosen = new Map([...this.mapped].map(([column, field]) => [findColumn(columns, column), field]));
    chosen.delete(-1);
    const taken = new Set<Field | null>([...chosen.values(), ...(this.template ? (['prompt'] as const) : [])]);
    const neighbours = new Set(
      columns.map((column, index) => (chosen.has(index) ? (chosen.get(index) ?? undefined) : aliasOf(column)?.field)),
    );
    return columns.map((column, index) => {
      const field = chosen.get(index);
      if (field !== undefined) return field === null ? undefined : { field, isWeak: false };
      const alias = aliasBeside(column, neighbours);
      return alias && (!taken.has(alias.field) || isPromptfooColumn(column)) ? alias : undefined;
    });
  }

  private resolve(columns: readonly string[]): Layout {
    if (columns.length > FILE_LIMITS.columns) throw tooMany(FILE_LIMITS.columns, COLUMNS);
    const layout = this.meanings(columns);
    for (const field of new Set(layout)) {
      const rivals = columns.filter((_, index) => layout[index] === field);
      if (field && field !== 'assert' && rivals.length > 1) throw competing(field, rivals);
    }
    columns.forEach((column, index) => this.uses.set(column, layout[index] ?? this.uses.get(column) ?? null));
    if (this.uses.size > FILE_LIMITS.columns) throw tooMany(FILE_LIMITS.columns, COLUMNS);
    return layout;
  }
}
