import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { dueDay } from '@pxchat/runs';
import { Store } from '@pxchat/store';
import { Orchestrator } from '@pxchat/temporal';
import { Context } from '../context';

const INTERVAL_MS = 1000;
/** Every so many passes, Temporal's schedules are checked even though the store's have not changed. */
const SCHEDULE_PASSES = 30;
/** A due day is left to Temporal's own trigger for this long before it is caught up. */
const LATE_MS = 60_000;

/** Starts in Temporal whatever the store says should be there, so that lost Temporal state loses nothing. */
@Injectable()
export class Reconciler implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopped = new AbortController();
  private syncedSchedules: string | null = null;

  constructor(
    private readonly context: Context,
    private readonly store: Store,
    private readonly orchestrator: Orchestrator,
  ) {}

  onApplicationBootstrap(): void {
    void this.loop();
  }

  onModuleDestroy(): void {
    this.stopped.abort();
  }

  private async loop(): Promise<void> {
    let failures = 0;
    for (let pass = 0; !this.stopped.signal.aborted; pass++) {
      if (pass % SCHEDULE_PASSES === 0) this.syncedSchedules = null;
      try {
        await this.reconcile();
        failures = 0;
      } catch (error) {
        this.syncedSchedules = null;
        if (++failures % SCHEDULE_PASSES === 0)
          this.context.logger.warn({ err: error }, 'Runs wait for Temporal or the store');
      }
      await sleep(INTERVAL_MS);
    }
  }

  private async reconcile(): Promise<void> {
    for (const { id } of await this.store.runs.active()) await this.orchestrator.ensureRun(id);
    for (const { id } of await this.store.webhooks.pending()) await this.orchestrator.ensureDelivery(id);

    const schedules = await this.store.schedules.list();
    const state = JSON.stringify(schedules);
    if (state === this.syncedSchedules) return;
    await this.orchestrator.schedules.sync(schedules);
    for (const schedule of schedules) {
      const due = dueDay(schedule, new Date());
      if (!due || Date.now() - due.at.getTime() < LATE_MS) continue;
      if (!(await this.store.schedules.firing(schedule.id, due.localDate)))
        await this.orchestrator.schedules.trigger(schedule.id);
    }
    this.syncedSchedules = state;
  }
}
