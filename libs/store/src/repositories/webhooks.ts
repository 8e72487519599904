import { randomUUID } from 'node:crypto';
import { say, type WebhookEvent } from '@pxchat/contracts';
import type { Database } from '../database';
import { DeliveryEntity, type DeliveryRow, type Notice, WebhookEntity, type WebhookRow } from '../entities/automation';
import { found, refuseTaken } from '../refusals';
import { now, putRows } from '../rows';

const KIND = say('webhook', 'Webhook');

export class Webhooks {
  constructor(private readonly db: Database) {}

  list(): Promise<WebhookRow[]> {
    return this.db.table(WebhookEntity).find({ order: { name: 'ASC' } });
  }

  async get(nameOrId: string): Promise<WebhookRow> {
    return found(await this.db.table(WebhookEntity).findOneBy([{ name: nameOrId }, { id: nameOrId }]), KIND, nameOrId);
  }

  create(fields: Omit<WebhookRow, 'id' | 'createdAt'>): Promise<WebhookRow> {
    return this.db.write('webhooks', async () => {
      refuseTaken(await this.db.table(WebhookEntity).existsBy({ name: fields.name }), KIND, fields.name);
      const row = { ...fields, id: randomUUID(), createdAt: now() };
      await putRows(this.db, WebhookEntity, [row]);
      return row;
    });
  }

  async remove(id: string): Promise<void> {
    await this.db.write('webhooks', () => this.db.table(WebhookEntity).delete({ id }));
  }

  /** Queues a call of every webhook that listens. Call it in the transaction that makes the event true. */
  announce(event: WebhookEvent, suiteId: string, notice: Notice): Promise<void> {
    return this.db.write('webhooks', async () => {
      const listening = (await this.list()).filter(
        (one) => one.events.includes(event) && (one.suiteId ?? suiteId) === suiteId,
      );
      for (const { id: webhookId } of listening) {
        await this.saveDelivery({
          id: randomUUID(),
          webhookId,
          event,
          notice,
          at: now(),
          status: 'pending',
          error: null,
        });
      }
    });
  }

  /** Does nothing if the webhook has been deleted meanwhile. */
  saveDelivery(row: DeliveryRow): Promise<void> {
    return this.db.write('webhooks', async () => {
      if (!(await this.db.table(WebhookEntity).existsBy({ id: row.webhookId }))) return;
      await putRows(this.db, DeliveryEntity, [row], { replace: true });
    });
  }

  delivery(id: string): Promise<DeliveryRow | null> {
    return this.db.table(DeliveryEntity).findOneBy({ id });
  }

  lastDelivery(webhookId: string): Promise<DeliveryRow | null> {
    return this.db.table(DeliveryEntity).findOne({ where: { webhookId }, order: { at: 'DESC' } });
  }

  pending(): Promise<DeliveryRow[]> {
    return this.db.table(DeliveryEntity).createQueryBuilder('d').where(`d.status = 'pending'`).getMany();
  }
}
