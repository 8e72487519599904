import { page } from '../../shared';

export const routes = [page('/evals/runs', async () => (await import('./list/RunListPage')).RunListPage)];
