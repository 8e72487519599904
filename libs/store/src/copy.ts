import { Refusal, say } from '@pxchat/contracts';
import type { EntitySchema, ObjectLiteral } from 'typeorm';
import type { Database } from './database';
import { ENTITIES } from './entities';
import { putRows } from './rows';

const ROWS_PER_READ = 200;

/** The source is held for writing throughout, so the copy is of one moment. */
export function copyStore(source: Database, target: Database): Promise<number> {
  if (!source.isSqlite) {
    throw new Refusal('invalid', say('The store is already in Postgres.', 'ストアはすでに Postgres にあります。'));
  }
  return source.write('copy', () =>
    target.write('seed', async () => {
      const entities = await inOrderOfCreation(source);
      for (const entity of entities) if (await target.table(entity).exists()) throw notEmpty();
      let copied = 0;
      for (const entity of entities) copied += await copyTable(source, target, entity);
      return copied;
    }),
  );
}

/** A table is created after those it refers to, and a row after the rows it refers to. */
async function inOrderOfCreation(db: Database): Promise<EntitySchema<ObjectLiteral>[]> {
  const tables = await db.manager.query<{ name: string }[]>(
    `SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY rowid`,
  );
  return tables.flatMap(({ name }) => ENTITIES.filter(({ options }) => options.tableName === name));
}

async function copyTable(source: Database, target: Database, entity: EntitySchema<ObjectLiteral>): Promise<number> {
  const query = source.table(entity).createQueryBuilder('t');
  const { last = 0 } = (await query.clone().select('MAX(rowid)', 'last').getRawOne<{ last: number }>()) ?? {};
  let copied = 0;
  for (let after = 0; after < last; after += ROWS_PER_READ) {
    const rows = await query
      .where('rowid > :after AND rowid <= :after + :size', { after, size: ROWS_PER_READ })
      .orderBy('rowid')
      .getMany();
    await putRows(target, entity, rows);
    copied += rows.length;
  }
  return copied;
}

function notEmpty(): Refusal {
  return new Refusal(
    'conflict',
    say(
      'The Postgres database already holds a workspace. Name an empty one.',
      'この Postgres データベースにはすでにワークスペースがあります。空のデータベースを指定してください。',
    ),
  );
}
