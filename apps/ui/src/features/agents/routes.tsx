import type { ComponentType } from 'react';
import { page } from '../../shared/routing';

const agentPage = async (): Promise<ComponentType> => (await import('./AgentPage')).AgentPage;

export const routes = [
  page('/evals/agents', async () => (await import('./AgentListPage')).AgentListPage),
  page('/evals/agents/new', async () => (await import('./NewAgentPage')).NewAgentPage),
  page('/evals/agents/:agentId', agentPage),
  page('/evals/agents/:agentId/branches/:branchId', agentPage),
];
