import type { RunStatus } from './runs';

/** A run in one of these goes on by itself. */
export const ACTIVE_STATUSES: readonly RunStatus[] = ['queued', 'running'];
