import type { Agent, Branch } from '@pxchat/contracts';
import { queryClient } from '../../shared/api';

/** An agent's main line, or one of its branches. */
export interface Line {
  agent: Agent;
  branch?: Branch;
}

export function agentPath(agent: Pick<Agent, 'id'>, branch?: Pick<Branch, 'id'>): string {
  return `/evals/agents/${agent.id}${branch ? `/branches/${branch.id}` : ''}`;
}

/** Waits until the list knows of what was just created, so that its page can be opened. */
export async function refreshAgents<Created>(created: Created): Promise<Created> {
  await queryClient.refetchQueries({ queryKey: ['agents'] });
  return created;
}
