import { say } from '@pxchat/contracts';
import type { Database } from '../database';
import { FiringEntity, type FiringRow, ScheduleEntity, type ScheduleRow } from '../entities/automation';
import { found } from '../refusals';
import { putRows } from '../rows';

const FIRINGS_SHOWN = 20;

export class Schedules {
  constructor(private readonly db: Database) {}

  /** Reads and writes of schedules and their firings in `work` see no other writer. */
  editing<T>(work: () => Promise<T>): Promise<T> {
    return this.db.write('schedules', work);
  }

  list(): Promise<ScheduleRow[]> {
    return this.db.table(ScheduleEntity).find({ order: { createdAt: 'ASC' } });
  }

  find(id: string): Promise<ScheduleRow | null> {
    return this.db.table(ScheduleEntity).findOneBy({ id });
  }

  async get(id: string): Promise<ScheduleRow> {
    return found(await this.find(id), say('schedule', 'スケジュール'), id);
  }

  save(row: ScheduleRow): Promise<void> {
    return this.editing(() => putRows(this.db, ScheduleEntity, [row], { replace: true }));
  }

  async remove(id: string): Promise<void> {
    await this.editing(() => this.db.table(ScheduleEntity).delete({ id }));
  }

  /** The latest ones, newest first. */
  firings(scheduleId: string): Promise<FiringRow[]> {
    return this.db.table(FiringEntity).find({ where: { scheduleId }, order: { at: 'DESC' }, take: FIRINGS_SHOWN });
  }

  firing(scheduleId: string, localDate: string): Promise<FiringRow | null> {
    return this.db.table(FiringEntity).findOneBy({ scheduleId, localDate });
  }

  addFiring(row: FiringRow): Promise<void> {
    return this.editing(() => putRows(this.db, FiringEntity, [row]));
  }
}
