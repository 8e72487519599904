import type { RouteObject } from 'react-router';
import { page } from '../../shared';

export const routes: RouteObject[] = [
  page('/evals/suites/:suiteSlug/cases', async () => (await import('./library/CasesPage')).CasesPage),
  page('/evals/suites/:suiteSlug/cases/new', async () => (await import('./form/NewCasePage')).NewCasePage),
  page('/evals/suites/:suiteSlug/cases/edit', async () => (await import('./form/EditCasePage')).EditCasePage),
];
