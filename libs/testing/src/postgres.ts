import { randomUUID } from 'node:crypto';
import pg from 'pg';

/** Makes an empty database on the Postgres that `npm test` starts, and returns its URL. */
export async function createDatabase(): Promise<string> {
  const { TEST_POSTGRES_URL } = process.env;
  if (!TEST_POSTGRES_URL) throw new Error('Run the tests with "npm test", or set TEST_POSTGRES_URL.');
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  const admin = new pg.Client(TEST_POSTGRES_URL);
  await admin.connect();
  await admin.query(`CREATE DATABASE ${name}`).finally(() => admin.end());
  return Object.assign(new URL(TEST_POSTGRES_URL), { pathname: `/${name}` }).href;
}
