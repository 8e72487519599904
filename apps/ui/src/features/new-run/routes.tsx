import type { RouteObject } from 'react-router';
import { page } from '../../shared';

export const routes: RouteObject[] = [
  page('/evals/suites/:suiteSlug/runs/new', async () => (await import('./NewRunPage')).NewRunPage),
];
