import { randomUUID } from 'node:crypto';
import { type NewSuite, say } from '@pxchat/contracts';
import type { Database } from '../database';
import { SuiteEntity, type SuiteRow } from '../entities/suites';
import { found, refuseTaken } from '../refusals';
import { now, putRows } from '../rows';

const KIND = say('suite', 'スイート');

export class Suites {
  constructor(private readonly db: Database) {}

  list(): Promise<SuiteRow[]> {
    return this.db.table(SuiteEntity).find({ order: { slug: 'ASC' } });
  }

  find(slugOrId: string): Promise<SuiteRow | null> {
    return this.db.table(SuiteEntity).findOneBy([{ slug: slugOrId }, { id: slugOrId }]);
  }

  async get(slugOrId: string): Promise<SuiteRow> {
    return found(await this.find(slugOrId), KIND, slugOrId);
  }

  create({ slug, name = slug, description = null, gate = {} }: NewSuite): Promise<SuiteRow> {
    return this.db.write('suites', async () => {
      refuseTaken(Boolean(await this.find(slug)), KIND, slug);
      const row = { id: randomUUID(), slug, name, description, gate, baselineRunId: null, createdAt: now() };
      await putRows(this.db, SuiteEntity, [row]);
      return row;
    });
  }

  /** Deletes a suite that has no run, with all that it holds. */
  remove(id: string): Promise<void> {
    return this.db.write('suites', async () => {
      for (const table of ['cases', 'scenarios', 'presets', 'webhooks', 'prompt_sets']) {
        await this.db.manager.sql`DELETE FROM ${() => table} WHERE "suiteId" = ${id}`;
      }
      await this.db.table(SuiteEntity).delete({ id });
    });
  }

  change(slugOrId: string, changes: Partial<Omit<SuiteRow, 'id' | 'slug'>>): Promise<SuiteRow> {
    return this.db.write('suites', async () => {
      const row = { ...(await this.get(slugOrId)), ...changes };
      await putRows(this.db, SuiteEntity, [row], { replace: true });
      return row;
    });
  }
}
