import type { RouteObject } from 'react-router';
import { page } from '../../shared';

export const routes: RouteObject[] = [
  page('/evals/webhooks', async () => (await import('./WebhooksPage')).WebhooksPage),
];
