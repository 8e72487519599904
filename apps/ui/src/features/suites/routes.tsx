import { Navigate, type RouteObject } from 'react-router';
import { page } from '../../shared';

export const routes: RouteObject[] = [
  page('/evals/suites', async () => (await import('./SuitesPage')).SuitesPage),
  { path: '/evals/suites/:suiteSlug', element: <Navigate to="cases" replace /> },
  page('/evals/suites/:suiteSlug/settings', async () => (await import('./SuiteSettingsPage')).SuiteSettingsPage),
];
