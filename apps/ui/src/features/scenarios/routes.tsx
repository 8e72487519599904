import type { RouteObject } from 'react-router';
import { page } from '../../shared';

export const routes: RouteObject[] = [
  page('/evals/suites/:suiteSlug/scenarios', async () => (await import('./ScenariosPage')).ScenariosPage),
  page('/evals/suites/:suiteSlug/scenarios/new', async () => (await import('./ScenarioPage')).NewScenarioPage),
  page('/evals/suites/:suiteSlug/scenarios/edit', async () => (await import('./ScenarioPage')).EditScenarioPage),
];
