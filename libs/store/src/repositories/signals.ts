import { type NewSignal, say, type SignalEdit } from '@pxchat/contracts';
import type { Database } from '../database';
import { SignalEntity, type SignalRow } from '../entities/workspace';
import { found, refuseTaken } from '../refusals';
import { now, putRows } from '../rows';

const KIND = say('signal', 'シグナル');

export class Signals {
  constructor(private readonly db: Database) {}

  list(): Promise<SignalRow[]> {
    return this.db.table(SignalEntity).find({ order: { name: 'ASC' } });
  }

  create({ name, description }: NewSignal): Promise<SignalRow> {
    return this.db.write('signals', async () => {
      refuseTaken(await this.db.table(SignalEntity).existsBy({ name }), KIND, name);
      const row = { name, description, isActive: true, createdAt: now() };
      await putRows(this.db, SignalEntity, [row]);
      return row;
    });
  }

  change(name: string, edit: SignalEdit): Promise<SignalRow> {
    return this.db.write('signals', async () => {
      const row = { ...found(await this.db.table(SignalEntity).findOneBy({ name }), KIND, name), ...edit };
      await putRows(this.db, SignalEntity, [row], { replace: true });
      return row;
    });
  }
}
