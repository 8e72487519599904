import { proxyActivities, sleep } from '@temporalio/workflow';
import type { AutomationActivities } from '../activities';

const PAUSES = ['2s', '30s', '5 minutes', '30 minutes', '2 hours'] as const;

const { deliverWebhook } = proxyActivities<AutomationActivities>({
  startToCloseTimeout: '1 minute',
  retry: { maximumAttempts: 5 },
});

export async function webhookDelivery(deliveryId: string): Promise<void> {
  for (const pause of PAUSES) {
    if (await deliverWebhook(deliveryId, false)) return;
    await sleep(pause);
  }
  await deliverWebhook(deliveryId, true);
}
