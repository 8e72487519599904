import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Store } from '@pxchat/store';
import { Context } from '../context';

const INTERVAL_MS = 60_000;
const DAY_MS = 86_400_000;

/** Applies the retention setting at each start, and every minute after. Several API processes may do so at once. */
@Injectable()
export class RetentionService implements OnApplicationBootstrap, OnModuleDestroy {
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly context: Context,
    private readonly store: Store,
  ) {}

  onApplicationBootstrap(): void {
    this.timer = setTimeout(() => void this.sweep(), INTERVAL_MS).unref();
    void this.sweep();
  }

  onModuleDestroy(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private async sweep(): Promise<void> {
    try {
      const { retentionDays } = await this.store.settings.workspace();
      if (retentionDays === null) return;
      await this.store.retention.eraseBefore(new Date(Date.now() - retentionDays * DAY_MS).toISOString());
    } catch (error) {
      this.context.logger.warn({ err: error }, 'Old answers could not be erased; the next pass tries again');
    } finally {
      this.timer?.refresh();
    }
  }
}
