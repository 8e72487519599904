import { dueWeekdays } from '@pxchat/runs';
import type { ScheduleRow } from '@pxchat/store';
import {
  type Client,
  type DayOfWeek,
  ScheduleAlreadyRunning,
  ScheduleNotFoundError,
  type ScheduleSpec,
} from '@temporalio/client';
import { TASK_QUEUE } from './task-queue';

const PREFIX = 'pxchat-';
const SYNC_DEADLINE_MS = 20_000;

/**
 * Temporal never fires at a local time that the clocks skip, so a second trigger follows an hour later.
 * On every other day it finds the day settled and does nothing.
 */
export function scheduleSpec(recurrence: ScheduleRow['recurrence']): ScheduleSpec {
  const [hour = 0, minute = 0] = recurrence.time.split(':').map(Number);
  const dayOfWeek = dueWeekdays(recurrence).map((day) => day.toUpperCase() as DayOfWeek);
  return {
    timezone: recurrence.timeZone,
    calendars: [
      { hour, minute, dayOfWeek },
      { hour: (hour + 1) % 24, minute, dayOfWeek: hour === 23 ? '*' : dayOfWeek, comment: 'Covers a skipped hour' },
    ],
  };
}

/** The Temporal Schedules that mirror the store's. */
export class TemporalSchedules {
  constructor(private readonly client: Client) {}

  /** Creates, updates and deletes until Temporal holds just these. */
  sync(rows: ScheduleRow[]): Promise<void> {
    return this.client.withDeadline(Date.now() + SYNC_DEADLINE_MS, async () => {
      for (const row of rows) await this.put(row);
      const wanted = new Set(rows.map(({ id }) => PREFIX + id));
      for await (const { scheduleId } of this.client.schedule.list()) {
        if (!scheduleId.startsWith(PREFIX) || wanted.has(scheduleId)) continue;
        // The list lags behind deletions.
        await this.client.schedule.getHandle(scheduleId).delete().catch(unless(ScheduleNotFoundError));
      }
    });
  }

  trigger(id: string): Promise<void> {
    return this.client.withDeadline(Date.now() + SYNC_DEADLINE_MS, () =>
      this.client.schedule.getHandle(PREFIX + id).trigger('SKIP'),
    );
  }

  private async put({ id, recurrence, enabled }: ScheduleRow): Promise<void> {
    const scheduleId = PREFIX + id;
    const note = Object.values(recurrence).filter(Boolean).join(' ');
    const wanted = {
      spec: scheduleSpec(recurrence),
      action: { type: 'startWorkflow' as const, workflowType: 'scheduledRun', args: [id], taskQueue: TASK_QUEUE },
      // After a longer downtime the reconciler triggers the latest due day, and only that one.
      policies: { overlap: 'SKIP' as const, catchupWindow: '1 hour' as const },
      state: { paused: !enabled, note },
    };
    const handle = this.client.schedule.getHandle(scheduleId);
    const present = await handle.describe().catch(unless(ScheduleNotFoundError));
    if (!present) await this.client.schedule.create({ scheduleId, ...wanted }).catch(unless(ScheduleAlreadyRunning));
    else if (present.state.note !== note || present.state.paused === enabled) await handle.update(() => wanted);
  }
}

function unless(Expected: new (...args: never[]) => Error): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof Expected)) throw error;
  };
}
