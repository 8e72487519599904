import { createHmac, randomBytes } from 'node:crypto';
import type { DeliveryRow } from '@pxchat/store';
import type { Workspace } from '../workspace';

const DEADLINE_MS = 10_000;
const SECRET_PREFIX = 'whsec_';

export function newWebhookSecret(): string {
  return SECRET_PREFIX + randomBytes(32).toString('base64');
}

/** Slack reads these three as markup, which would let a suite's name mention a whole channel. */
function escapeForSlack(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** Makes one call, signed as the Standard Webhooks specification says. Resolves with why it failed, or null. */
export async function callWebhook(
  { store, secrets }: Workspace,
  { id, webhookId, event, at, notice: { text, ...facts } }: Omit<DeliveryRow, 'status' | 'error'>,
): Promise<string | null> {
  const { sealedUrl, sealedSecret, language } = await store.webhooks.get(webhookId);
  const { PXCHAT_PUBLIC_URL } = process.env;
  const url = facts.run && PXCHAT_PUBLIC_URL ? new URL(`/evals/runs/${facts.run.id}`, PXCHAT_PUBLIC_URL).href : null;
  const body = JSON.stringify({
    text: escapeForSlack(text[language]) + (url ? `\n${url}` : ''),
    event,
    at,
    ...facts,
    url,
  });
  const timestamp = String(Math.floor(Date.now() / 1000));
  try {
    const key = Buffer.from(secrets.open(sealedSecret).slice(SECRET_PREFIX.length), 'base64');
    const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
    const response = await fetch(secrets.open(sealedUrl), {
      method: 'POST',
      body,
      headers: {
        'content-type': 'application/json',
        'webhook-id': id,
        'webhook-timestamp': timestamp,
        'webhook-signature': `v1,${signature}`,
      },
      redirect: 'manual',
      signal: AbortSignal.timeout(DEADLINE_MS),
    });
    await response.body?.cancel();
    return response.ok ? null : `HTTP ${response.status}`;
  } catch (error) {
    // The error's own text may quote the address, which is a secret.
    const { name, cause } = error as Error & { cause?: { code?: string } };
    return `No answer (${cause?.code ?? name})`;
  }
}

/** Tries a queued call. Resolves with whether it is settled: delivered, given up on, or no longer wanted. */
export async function deliver(workspace: Workspace, deliveryId: string, isLastTry: boolean): Promise<boolean> {
  const { webhooks } = workspace.store;
  const delivery = await webhooks.delivery(deliveryId);
  if (delivery?.status !== 'pending') return true;
  const error = await callWebhook(workspace, delivery);
  const status = error === null ? 'delivered' : isLastTry ? 'failed' : 'pending';
  await webhooks.saveDelivery({ ...delivery, status, error });
  return status !== 'pending';
}
