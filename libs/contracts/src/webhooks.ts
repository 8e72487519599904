import { z } from 'zod';
import { HttpUrl, Id, Language, Name, Time } from './common';

export const WebhookEvent = z.enum(['finished', 'paused', 'blocked']);
export type WebhookEvent = z.infer<typeof WebhookEvent>;

export const NewWebhook = z.strictObject({
  name: Name,
  url: HttpUrl.describe('Stored encrypted and never returned, since an address such as Slack’s is itself a secret'),
  events: z.array(WebhookEvent).min(1).max(3).default(WebhookEvent.options),
  suite: Name.nullable().default(null).describe('null is every suite'),
  language: Language.default('en'),
});
export type NewWebhook = z.infer<typeof NewWebhook>;

export const Delivery = z
  .object({
    event: z.enum([...WebhookEvent.options, 'test']),
    at: Time,
    status: z.enum(['pending', 'delivered', 'failed']),
    error: z.string().nullable(),
  })
  .meta({ id: 'Delivery' });
export type Delivery = z.infer<typeof Delivery>;

export const Webhook = z
  .object({
    id: Id,
    name: z.string(),
    host: z.string(),
    events: z.array(WebhookEvent),
    suite: z.string().nullable(),
    language: Language,
    lastDelivery: Delivery.nullable(),
    createdAt: Time,
  })
  .meta({ id: 'Webhook' });
export type Webhook = z.infer<typeof Webhook>;

export const CreatedWebhook = Webhook.extend({ secret: z.string().describe('Signs the calls. Shown this once') }).meta({
  id: 'CreatedWebhook',
});
export type CreatedWebhook = z.infer<typeof CreatedWebhook>;
