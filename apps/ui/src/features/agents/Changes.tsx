import { Stack, Text } from '@mantine/core';
import type { DiffQuery } from '@pxchat/contracts';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, Loaded, read } from '../../shared';
import classes from './agents.module.css';
import { useText } from './texts';

const TAGS: Record<string, 'ins' | 'del'> = { '+': 'ins', '-': 'del' };

function PatchLine({ line }: { line: string }): ReactNode {
  if (line.startsWith('@@')) return <span data-gap>{line}</span>;
  const Tag = TAGS[line.charAt(0)] ?? 'span';
  return <Tag>{`${line.charAt(0)} ${line.slice(1)}`}</Tag>;
}

/** The difference between two versions' YAML. */
export function Changes({ agentId, query }: { agentId: string; query: DiffQuery }): ReactNode {
  const t = useText();
  const diff = useQuery({
    queryKey: ['diff', agentId, query],
    queryFn: () => read(api.GET('/api/agents/{agent}/diff', { params: { path: { agent: agentId }, query } })),
  });
  return (
    <Loaded query={diff}>
      {({ from, to, patch }) => (
        <Stack gap="xs">
          <Text size="sm" c="dimmed">
            {patch ? t('changesBetween', { from, to }) : t('noChanges')}
          </Text>
          {patch && (
            <div className={classes.patch}>
              {patch
                .split('\n')
                .slice(2, -1)
                .map((line, index) => (
                  <PatchLine key={index} line={line} />
                ))}
            </div>
          )}
        </Stack>
      )}
    </Loaded>
  );
}
