import { page } from '../../shared';

export const routes = [
  page('/evals/people', async () => (await import('./PeoplePage')).PeoplePage),
  page('/evals/cli-login', async () => (await import('./CliLoginPage')).CliLoginPage),
];
