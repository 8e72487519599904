import { randomUUID } from 'node:crypto';
import { say } from '@pxchat/contracts';
import type { Database } from '../database';
import { PresetEntity, type PresetRow } from '../entities/suites';
import { found, refuseTaken } from '../refusals';
import { now, putRows } from '../rows';

const KIND = say('preset', 'プリセット');

export class Presets {
  constructor(private readonly db: Database) {}

  /** Those of one suite, or all. */
  list(suiteId?: string): Promise<PresetRow[]> {
    return this.db.table(PresetEntity).find({ where: suiteId ? { suiteId } : {}, order: { name: 'ASC' } });
  }

  byId(id: string | null): Promise<PresetRow | null> {
    return id === null ? Promise.resolve(null) : this.db.table(PresetEntity).findOneBy({ id });
  }

  async get(suiteId: string, nameOrId: string): Promise<PresetRow> {
    const row = await this.db.table(PresetEntity).findOneBy([
      { suiteId, name: nameOrId },
      { suiteId, id: nameOrId },
    ]);
    return found(row, KIND, nameOrId);
  }

  create(fields: Pick<PresetRow, 'suiteId' | 'name' | 'settings'>): Promise<PresetRow> {
    return this.db.write('presets', () => this.save({ ...fields, id: randomUUID(), baselineRunId: null }));
  }

  change(
    suiteId: string,
    nameOrId: string,
    changes: Partial<Pick<PresetRow, 'name' | 'settings' | 'baselineRunId'>>,
  ): Promise<PresetRow> {
    return this.db.write('presets', async () => this.save({ ...(await this.get(suiteId, nameOrId)), ...changes }));
  }

  async remove(id: string): Promise<void> {
    await this.db.write('presets', () => this.db.table(PresetEntity).delete({ id }));
  }

  private async save(fields: Omit<PresetRow, 'updatedAt'>): Promise<PresetRow> {
    const namesake = await this.db.table(PresetEntity).findOneBy({ suiteId: fields.suiteId, name: fields.name });
    refuseTaken(namesake !== null && namesake.id !== fields.id, KIND, fields.name);
    const row = { ...fields, updatedAt: now() };
    await putRows(this.db, PresetEntity, [row], { replace: true });
    return row;
  }
}
