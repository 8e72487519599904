import { randomUUID } from 'node:crypto';
import { say } from '@pxchat/contracts';
import type { Database } from '../database';
import { CriteriaEntity, type CriteriaRow } from '../entities/workspace';
import { found, refuseTaken } from '../refusals';
import { now, putRows } from '../rows';

const KIND = say('criteria set', '基準');

export class CriteriaSets {
  constructor(private readonly db: Database) {}

  list(): Promise<CriteriaRow[]> {
    return this.db.table(CriteriaEntity).find({ order: { name: 'ASC' } });
  }

  /** Without a name, the default set. */
  async get(name?: string): Promise<CriteriaRow> {
    const where = name === undefined ? { isDefault: true } : [{ name }, { id: name }];
    return found(await this.db.table(CriteriaEntity).findOneBy(where), KIND, name ?? 'default');
  }

  /** Adds a set, or with an `id` replaces one. */
  save(fields: Omit<CriteriaRow, 'id' | 'updatedAt'> & { id?: string }): Promise<CriteriaRow> {
    return this.db.write('criteria', async () => {
      const sets = this.db.table(CriteriaEntity);
      const row = { id: randomUUID(), ...fields, updatedAt: now() };
      const namesake = await sets.findOneBy({ name: row.name });
      refuseTaken(namesake !== null && namesake.id !== row.id, KIND, row.name);
      if (row.isDefault) await sets.update({ isDefault: true }, { isDefault: false });
      await putRows(this.db, CriteriaEntity, [row], { replace: true });
      return row;
    });
  }

  async remove(id: string): Promise<void> {
    await this.db.write('criteria', () => this.db.table(CriteriaEntity).delete({ id }));
  }
}
