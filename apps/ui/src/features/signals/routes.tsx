import { page } from '../../shared/routing';

export const routes = [page('/evals/signals', async () => (await import('./SignalsPage')).SignalsPage)];
