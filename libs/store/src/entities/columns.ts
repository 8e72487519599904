import { EntitySchema, type EntitySchemaColumnOptions } from 'typeorm';

/** A tag as it stands in a `tags` column. Tags hold no line breaks, so this finds whole tags only. */
export function tagText(...tags: string[]): string {
  return `\n${tags.map((tag) => `${tag}\n`).join('')}`;
}

export function tagsOf(text: string): string[] {
  return text.split('\n').slice(1, -1);
}

/**
 * The column types that mean the same in SQLite and Postgres. Times are ISO text. People's and models'
 * free text goes in `json` columns, whose escapes let Postgres keep a NUL or half an emoji.
 */
const TYPES = {
  text: { type: 'text' },
  integer: { type: 'integer' },
  float: { type: 'double precision' },
  boolean: { type: 'boolean' },
  json: { type: 'simple-json' },
  tags: { type: 'text', transformer: { to: (tags: string[]) => tagText(...tags), from: tagsOf } },
} satisfies Record<string, EntitySchemaColumnOptions>;

/** Maps a table's rows. Its constraints and indexes are in the migrations. */
export function table<Row>(
  name: string,
  primaryKey: (keyof Row)[],
  types: Record<keyof Row, keyof typeof TYPES>,
): EntitySchema<Row> {
  const columns = Object.entries<keyof typeof TYPES>(types).map(([column, type]) => {
    const primary = primaryKey.includes(column as keyof Row);
    return [column, { ...TYPES[type], primary, nullable: !primary }];
  });
  return new EntitySchema<Row>({ name, tableName: name, columns: Object.fromEntries(columns) });
}
