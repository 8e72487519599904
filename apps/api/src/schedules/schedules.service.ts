import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  type NewSchedule,
  type Recurrence,
  Refusal,
  say,
  type Schedule,
  type ScheduleEdit,
  type ScheduleQuery,
} from '@pxchat/contracts';
import { nextDueDay } from '@pxchat/runs';
import { now, type PresetRow, type ScheduleRow, Store } from '@pxchat/store';
import { isEqual } from 'es-toolkit';

/** Keeps schedules in the store. The reconciler carries each change to Temporal within a second. */
@Injectable()
export class SchedulesService {
  constructor(private readonly store: Store) {}

  async list({ suite, preset }: ScheduleQuery): Promise<Schedule[]> {
    const slug = suite && (await this.store.suites.get(suite)).slug;
    const all = await Promise.all((await this.store.schedules.list()).map((row) => this.present(row)));
    return all.filter((one) => one.suite === (slug ?? one.suite) && one.preset === (preset ?? one.preset));
  }

  async get(id: string): Promise<Schedule> {
    return this.present(await this.store.schedules.get(id));
  }

  async create({ suite, preset, enabled, ...recurrence }: NewSchedule): Promise<Schedule> {
    const { id: presetId } = await this.store.presets.get((await this.store.suites.get(suite)).id, preset);
    const row = {
      id: randomUUID(),
      presetId,
      recurrence: settled(recurrence),
      enabled,
      dueAfter: now(),
      createdAt: now(),
    };
    await this.store.schedules.save(row);
    return this.present(row);
  }

  change(id: string, { enabled, ...changes }: ScheduleEdit): Promise<Schedule> {
    const { schedules } = this.store;
    return schedules.editing(async () => {
      const before = await schedules.get(id);
      const after = {
        ...before,
        enabled: enabled ?? before.enabled,
        recurrence: settled({ ...before.recurrence, ...changes }),
      };
      if (!isEqual(before, after)) await schedules.save({ ...after, dueAfter: now() });
      return this.get(id);
    });
  }

  async remove(id: string): Promise<void> {
    await this.store.schedules.remove((await this.store.schedules.get(id)).id);
  }

  private async present({ id, presetId, recurrence, enabled }: ScheduleRow): Promise<Schedule> {
    const preset = (await this.store.presets.byId(presetId)) as PresetRow;
    const { slug } = await this.store.suites.get(preset.suiteId);
    const firings = (await this.store.schedules.firings(id)).map(({ scheduleId, ...firing }) => firing);
    let next = nextDueDay(recurrence, new Date());
    // A schedule that has fired today and was then moved to a later hour does not fire again.
    if (firings.some(({ localDate }) => localDate === next.localDate)) next = nextDueDay(recurrence, next.at);
    return {
      id,
      suite: slug,
      preset: preset.name,
      ...recurrence,
      enabled,
      nextRunAt: enabled ? next.at.toISOString() : null,
      firings,
    };
  }
}

function settled({ frequency, weekday, time, timeZone }: Recurrence): Recurrence {
  if (frequency === 'weekly' && weekday === null) {
    throw new Refusal('invalid', say('A weekly schedule needs a weekday.', '毎週のスケジュールには曜日が必要です。'));
  }
  // Intl takes a zone's name in any letter case, and Temporal only as it is registered.
  const registered = new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  return { frequency, weekday: frequency === 'weekly' ? weekday : null, time, timeZone: registered };
}
