import type { Database } from '../database';
import { SignalEntity, type SignalRow } from '../entities/workspace';

export class Signals {
  constructor(private readonly db: Database) {}

  list(): Promise<SignalRow[]> {
    return this.db.table(SignalEntity).find({ order: { name: 'ASC' } });
  }
}
