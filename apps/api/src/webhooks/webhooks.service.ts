import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { type CreatedWebhook, type Delivery, type NewWebhook, say, type Webhook } from '@pxchat/contracts';
import { callWebhook, newWebhookSecret, Workspace } from '@pxchat/runs';
import { type DeliveryRow, now, Store, type WebhookRow } from '@pxchat/store';

const TEST_NOTICE = {
  text: say('This is a test from PXChat Evals.', 'PXChat Evals からのテスト通知です。'),
  suite: null,
  preset: null,
  run: null,
};

@Injectable()
export class WebhooksService {
  constructor(
    private readonly workspace: Workspace,
    private readonly store: Store,
  ) {}

  async list(): Promise<Webhook[]> {
    return Promise.all((await this.store.webhooks.list()).map((row) => this.present(row)));
  }

  async create({ url, suite, ...fields }: NewWebhook): Promise<CreatedWebhook> {
    const { secrets } = this.workspace;
    const secret = newWebhookSecret();
    const suiteId = suite && (await this.store.suites.get(suite)).id;
    const sealed = { host: new URL(url).host, sealedUrl: secrets.seal(url), sealedSecret: secrets.seal(secret) };
    return { ...(await this.present(await this.store.webhooks.create({ ...fields, ...sealed, suiteId }))), secret };
  }

  async test(name: string): Promise<Delivery> {
    const { id: webhookId } = await this.store.webhooks.get(name);
    const call = { id: randomUUID(), webhookId, event: 'test', at: now(), notice: TEST_NOTICE } as const;
    const error = await callWebhook(this.workspace, call);
    const row = { ...call, status: error ? 'failed' : 'delivered', error } as const;
    await this.store.webhooks.saveDelivery(row);
    return presentDelivery(row);
  }

  async remove(name: string): Promise<void> {
    await this.store.webhooks.remove((await this.store.webhooks.get(name)).id);
  }

  private async present({ id, name, host, events, suiteId, language, createdAt }: WebhookRow): Promise<Webhook> {
    const suite = suiteId && (await this.store.suites.get(suiteId)).slug;
    const last = await this.store.webhooks.lastDelivery(id);
    return { id, name, host, events, suite, language, createdAt, lastDelivery: last && presentDelivery(last) };
  }
}

function presentDelivery({ event, at, status, error }: DeliveryRow): Delivery {
  return { event, at, status, error };
}
