import { page } from '../../shared';

export const routes = [page('/evals/data-sources', async () => (await import('./DataSourcesPage')).DataSourcesPage)];
