import { page } from '../../shared';

export const routes = [page('/evals', async () => (await import('./OverviewPage')).OverviewPage)];
