import type { Page, PageQuery } from '@pxchat/contracts';
import { chunk } from 'es-toolkit';
import type { EntitySchema, ObjectLiteral, SelectQueryBuilder } from 'typeorm';
import type { Database } from './database';

const ROWS_PER_STATEMENT = 100;
const FEW_ROWS = 1000;

export function now(): string {
  return new Date().toISOString();
}

/**
 * Writes many rows with plain, repeated statements, which the driver prepares once; TypeORM's insert
 * builder takes several times as long. With `replace`, a row takes the place of the one with its primary key.
 */
export async function putRows<Row extends ObjectLiteral>(
  db: Database,
  entity: EntitySchema<Row>,
  rows: Row[],
  { replace = false } = {},
): Promise<void> {
  if (rows.length === 0) return;
  const { driver } = db.writer;
  const { tableName, columns } = db.writer.getMetadata(entity);
  const names = (isPrimary?: boolean): string[] =>
    columns.filter((column) => (isPrimary ?? column.isPrimary) === column.isPrimary).map((c) => `"${c.databaseName}"`);
  const updates = names(false).map((name) => `${name} = excluded.${name}`);
  const conflict = replace ? `ON CONFLICT (${names(true).join()}) DO UPDATE SET ${updates.join()}` : '';
  for (const part of chunk(rows, ROWS_PER_STATEMENT)) {
    const values: unknown[] = [];
    const tuples = part.map((row) => {
      const places = columns.map((column) => {
        values.push(driver.preparePersistentValue(row[column.propertyName], column));
        return driver.createParameter('', values.length - 1);
      });
      return `(${places.join()})`;
    });
    await db.manager.query(`INSERT INTO ${tableName} (${names().join()}) VALUES ${tuples.join()} ${conflict}`, values);
  }
}

type IntegerKey<Row> = { [Key in keyof Row]: Row[Key] extends number ? Key : never }[keyof Row] & string;

interface Paging extends PageQuery {
  /** Saves counting. */
  total?: number;
  /** Set where a filter with an index of its own may leave few of very many rows. */
  mayBeRare?: boolean;
}

/** One page of a query, in the order of a unique integer column, whose last value is the cursor. */
export async function pageBy<Row extends ObjectLiteral>(
  query: SelectQueryBuilder<Row>,
  key: IntegerKey<Row>,
  { limit, cursor, total, mayBeRare }: Paging,
  order: 'ASC' | 'DESC' = 'ASC',
): Promise<Page<Row>> {
  total ??= Number((await query.clone().select('COUNT(*)', 'total').getRawOne<{ total: number | string }>())?.total);
  if (total === 0) return { items: [], total, nextCursor: null };
  // SQLite would walk all rows in order to find a few. The plus sign has it use the filter's index and then sort.
  const column = `${mayBeRare && total <= FEW_ROWS ? '+' : ''}"${query.alias}"."${key}"`;
  if (cursor) query.andWhere(`${column} ${order === 'ASC' ? '>' : '<'} CAST(:cursor AS BIGINT)`, { cursor });
  const rows = await query
    .orderBy(column, order)
    .limit(limit + 1)
    .getMany();
  const items = rows.slice(0, limit);
  return { items, total, nextCursor: rows.length > limit ? String(items.at(-1)?.[key]) : null };
}

/** Text as searches see it: without differences of case or width, or the NUL that Postgres refuses. */
export function searchable(...texts: (string | null | undefined)[]): string {
  return texts.filter(Boolean).join('\n').normalize('NFKC').toLowerCase().replaceAll('\0', '');
}
