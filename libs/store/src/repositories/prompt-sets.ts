import { say } from '@pxchat/contracts';
import type { Database } from '../database';
import { PromptSetEntity, type PromptSetRow } from '../entities/prompt-sets';
import { found } from '../refusals';
import { now, putRows } from '../rows';

export class PromptSets {
  constructor(private readonly db: Database) {}

  /** Null for a suite that is no prompt set. */
  find(suiteId: string): Promise<PromptSetRow | null> {
    return this.db.table(PromptSetEntity).findOneBy({ suiteId });
  }

  async get(suiteId: string): Promise<PromptSetRow> {
    return found(await this.find(suiteId), say('prompt set', 'プロンプトセット'), suiteId);
  }

  list(where: Partial<PromptSetRow>): Promise<PromptSetRow[]> {
    return this.db.table(PromptSetEntity).find({ where, order: { slug: 'ASC', suiteId: 'ASC' } });
  }

  async save(fields: Omit<PromptSetRow, 'updatedAt'>): Promise<void> {
    const rows = [{ ...fields, updatedAt: now() }];
    await this.db.write('suites', () => putRows(this.db, PromptSetEntity, rows, { replace: true }));
  }

  /** When one of its cases was last saved, by any route, and when its last run was made. */
  async activity(suiteId: string): Promise<{ editedAt: string | null; ranAt: string | null }> {
    const [row] = await this.db.manager.sql<[{ editedAt: string | null; ranAt: string | null }]>`
      SELECT (SELECT MAX("updatedAt") FROM cases WHERE "suiteId" = ${suiteId}) AS "editedAt",
        (SELECT MAX("createdAt") FROM runs WHERE "suiteId" = ${suiteId}) AS "ranAt"`;
    return row;
  }
}
