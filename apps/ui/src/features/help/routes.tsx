import { page } from '../../shared';

export const routes = [page('/evals/help', async () => (await import('./HelpPage')).HelpPage)];
