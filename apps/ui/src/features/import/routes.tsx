import type { RouteObject } from 'react-router';
import { page } from '../../shared';

export const routes: RouteObject[] = [
  page('/evals/import', async () => (await import('./ImportPage')).NewSuiteImportPage),
  page('/evals/suites/:suiteSlug/import', async () => (await import('./ImportPage')).SuiteImportPage),
];
