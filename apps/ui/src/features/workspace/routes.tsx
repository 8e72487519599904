import type { RouteObject } from 'react-router';
import { page } from '../../shared';

export const routes: RouteObject[] = [
  page('/evals/workspace', async () => (await import('./WorkspacePage')).WorkspacePage),
];
