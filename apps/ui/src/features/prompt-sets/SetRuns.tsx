import { Anchor, Group, Stack, Table, Text } from '@mantine/core';
import { ACTIVE_STATUSES, type Run } from '@pxchat/contracts';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import {
  api,
  DataTable,
  Loaded,
  OutcomeBar,
  read,
  RunBadges,
  runCost,
  runPath,
  RunVerdict,
  Section,
  useFormat,
} from '../../shared';
import { useText } from './texts';

const SHOWN_RUNS = 5;

function RunRow({ run }: { run: Run }): ReactNode {
  const t = useText();
  const format = useFormat();
  return (
    <Table.Tr>
      <Table.Td data-wide>
        <Group gap="xs">
          <Anchor component={Link} to={runPath(run.id)} fw={600}>
            #{run.number}
          </Anchor>
          <RunBadges run={run} />
        </Group>
      </Table.Td>
      <Table.Td data-wide w={{ base: 240, sm: 380 }}>
        <Stack gap={8}>
          {run.variants.map(({ label, passRate, counts }) => (
            <div key={label}>
              <Group justify="space-between" wrap="nowrap" mb={3}>
                <Text size="sm" truncate maw={{ base: 160, sm: 290 }}>
                  {label}
                </Text>
                <b>{format.percent(passRate)}</b>
              </Group>
              <OutcomeBar counts={counts} />
            </div>
          ))}
        </Stack>
      </Table.Td>
      <Table.Td data-wide>
        <Group gap="sm">
          <RunVerdict run={run} />
          {run.variants.length > 1 && (
            <Anchor component={Link} to={runPath(run.id, 'compare')} size="sm">
              {t('compare')}
            </Anchor>
          )}
        </Group>
      </Table.Td>
      <Table.Td>{format.usd(runCost(run))}</Table.Td>
      <Table.Td c="dimmed">{format.dateTime(run.createdAt)}</Table.Td>
    </Table.Tr>
  );
}

export function SetRuns({ suite }: { suite: string }): ReactNode {
  const t = useText();
  const query = { suite, limit: SHOWN_RUNS };
  const runs = useQuery({
    queryKey: ['runs', query],
    queryFn: () => read(api.GET('/api/runs', { params: { query } })),
    refetchInterval: ({ state }) => state.data?.items.some(({ status }) => ACTIVE_STATUSES.includes(status)) && 2000,
  });
  const total = runs.data?.total ?? 0;
  const all = total > SHOWN_RUNS && (
    <Anchor component={Link} to={`/evals/runs?suite=${suite}`} size="sm">
      {t('allRuns', { total })}
    </Anchor>
  );
  return (
    <Section title={t('runs')} actions={all} flush>
      <Loaded query={runs}>
        {({ items }) =>
          items.length === 0 ? (
            <Text size="sm" c="dimmed" px="md" pb="md">
              {t('noRuns')}
            </Text>
          ) : (
            <DataTable
              wraps
              label={t('runs')}
              columns={[t('runColumn'), t('accuracy'), t('verdict'), t('cost'), t('started')]}
            >
              {items.map((run) => (
                <RunRow key={run.id} run={run as Run} />
              ))}
            </DataTable>
          )
        }
      </Loaded>
    </Section>
  );
}
