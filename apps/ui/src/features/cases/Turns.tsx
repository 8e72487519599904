import { Anchor, Group, Stack, ThemeIcon } from '@mantine/core';
import { LIMITS, type Case } from '@pxchat/contracts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { sortBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { casePath } from '../../shared';
import { Excerpt, WorkflowBadge } from './marks';
import { fetchCases } from './queries';

export async function fetchTurns(slug: string, scenarioKey: string): Promise<Case[]> {
  const { items } = await fetchCases(slug, { scenarioKey }, { limit: LIMITS.pageSize });
  return sortBy(items, ['scenarioTurn']);
}

export function useTurns(slug: string, scenarioKey: string): UseQueryResult<Case[]> {
  return useQuery({ queryKey: ['turns', slug, scenarioKey], queryFn: () => fetchTurns(slug, scenarioKey) });
}

export function TurnNumber({ turn, isCurrent }: { turn: number | null; isCurrent?: boolean }): ReactNode {
  return (
    <ThemeIcon size={24} radius="xl" variant={isCurrent ? 'filled' : 'default'} fz="xs" fw={600}>
      {turn}
    </ThemeIcon>
  );
}

/** The saved turns of a scenario, each leading to its case. */
export function Turns({ slug, turns, current }: { slug: string; turns: Case[]; current?: string }): ReactNode {
  return (
    <Stack component="ol" gap="xs" m={0} p={0}>
      {turns.map(({ id, caseKey, prompt, scenarioTurn, workflowStatus }) => (
        <Group component="li" key={id} gap="sm" wrap="nowrap" aria-current={caseKey === current}>
          <TurnNumber turn={scenarioTurn} isCurrent={caseKey === current} />
          <Anchor component={Link} to={casePath(slug, caseKey)} flex={1} c="var(--mantine-color-text)" td="none">
            <Excerpt text={prompt} />
          </Anchor>
          <WorkflowBadge status={workflowStatus} />
        </Group>
      ))}
    </Stack>
  );
}
