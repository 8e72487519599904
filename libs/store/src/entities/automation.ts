import type {
  Counts,
  Delivery,
  Firing,
  GateVerdict,
  Language,
  Message,
  Recurrence,
  RunStatus,
  WebhookEvent,
} from '@pxchat/contracts';
import { table } from './columns';

export interface ScheduleRow {
  id: string;
  presetId: string;
  recurrence: Recurrence;
  enabled: boolean;
  /** When it was made, changed or enabled. Nothing before that is caught up. */
  dueAfter: string;
  createdAt: string;
}
export const ScheduleEntity = table<ScheduleRow>('schedules', ['id'], {
  id: 'text',
  presetId: 'text',
  recurrence: 'json',
  enabled: 'boolean',
  dueAfter: 'text',
  createdAt: 'text',
});

export interface FiringRow extends Firing {
  scheduleId: string;
}
export const FiringEntity = table<FiringRow>('firings', ['scheduleId', 'localDate'], {
  scheduleId: 'text',
  localDate: 'text',
  at: 'text',
  status: 'text',
  reason: 'json',
  runId: 'text',
});

export interface WebhookRow {
  id: string;
  name: string;
  host: string;
  sealedUrl: string;
  sealedSecret: string;
  events: WebhookEvent[];
  suiteId: string | null;
  language: Language;
  createdAt: string;
}
export const WebhookEntity = table<WebhookRow>('webhooks', ['id'], {
  id: 'text',
  name: 'text',
  host: 'text',
  sealedUrl: 'text',
  sealedSecret: 'text',
  events: 'json',
  suiteId: 'text',
  language: 'text',
  createdAt: 'text',
});

/** What happened, as it stood at that moment. */
export interface Notice {
  text: Message;
  suite: string | null;
  preset: string | null;
  run: { id: string; number: number; status: RunStatus; gate: GateVerdict | null; counts: Counts | null } | null;
}

export interface DeliveryRow extends Delivery {
  id: string;
  webhookId: string;
  notice: Notice;
}
export const DeliveryEntity = table<DeliveryRow>('deliveries', ['id'], {
  id: 'text',
  webhookId: 'text',
  event: 'text',
  at: 'text',
  status: 'text',
  error: 'json',
  notice: 'json',
});
