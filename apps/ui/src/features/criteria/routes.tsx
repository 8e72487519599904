import type { RouteObject } from 'react-router';
import { page } from '../../shared';

export const routes: RouteObject[] = [
  page('/evals/criteria/:setId?', async () => (await import('./CriteriaPage')).CriteriaPage),
];
