import { Anchor, Button, Group, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Loaded, runPath, useAction, useCan, useCommonText, useConfirm, useFormat } from '../../shared';
import { runQuery } from '../runs/queries';
import { useText } from './texts';

interface PinnedBaselineProps {
  id: string;
  /** Says what the run is, where no heading does. */
  label?: string;
  unpin: () => Promise<unknown>;
}

/** The run that a suite or preset is held against. */
export function PinnedBaseline({ id, label, unpin }: PinnedBaselineProps): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const confirm = useConfirm();
  const canEdit = useCan('querier');
  const action = useAction(unpin);
  const run = useQuery(runQuery(id));
  const ask = (): void =>
    confirm({ title: t('unpinTitle'), body: t('unpinLead'), confirm: t('unpin'), onConfirm: action.mutate });
  return (
    <Loaded query={run}>
      {({ number, passRate, createdAt }) => (
        <Group justify="space-between" gap="xs">
          <div>
            <Anchor component={Link} to={runPath(id)} fw={600}>
              {label && `${label}: `}
              {t('runNumber', { number })}
            </Anchor>
            <Text size="xs" c="dimmed">
              {common('passRate')} {format.percent(passRate)} · {format.dateTime(createdAt)}
            </Text>
          </div>
          {canEdit && (
            <Button variant="default" size="xs" loading={action.isPending} onClick={ask}>
              {t('unpin')}
            </Button>
          )}
        </Group>
      )}
    </Loaded>
  );
}
