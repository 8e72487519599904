import { page } from '../../shared';

export const routes = [
  page('/evals/chat-draft', async () => (await import('./ChatDraftPage')).ChatDraftPage),
  page('/evals/chat-setup', async () => (await import('./ChatSetupPage')).ChatSetupPage),
];
