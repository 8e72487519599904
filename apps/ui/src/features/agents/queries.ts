import type { Agent, Branch, Signal } from '@pxchat/contracts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, read } from '../../shared';
import { queryClient } from '../../shared/api';

/** An agent's main line, or one of its branches. */
export interface Line {
  agent: Agent;
  branch?: Branch;
}

export function agentPath(agent: Pick<Agent, 'id'>, branch?: Pick<Branch, 'id'>): string {
  return `/evals/agents/${agent.id}${branch ? `/branches/${branch.id}` : ''}`;
}

export function useAgents(): UseQueryResult<Agent[]> {
  return useQuery({ queryKey: ['agents'], queryFn: () => read(api.GET('/api/agents')) });
}

/** Waits until the list knows of what was just created, so that its page can be opened. */
export async function refreshAgents<Created>(created: Created): Promise<Created> {
  await queryClient.refetchQueries({ queryKey: ['agents'] });
  return created;
}

export function useSignals(): UseQueryResult<Signal[]> {
  return useQuery({ queryKey: ['signals'], queryFn: () => read(api.GET('/api/signals')) });
}
