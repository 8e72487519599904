import { page } from '../../shared/routing';

export const routes = [
  page('/evals/prompt-sets', async () => (await import('./SetListPage')).SetListPage),
  page('/evals/prompt-sets/:setId', async () => (await import('./SetPage')).SetPage),
];
