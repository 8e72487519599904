import { Anchor, Group, Table, Text } from '@mantine/core';
import { ACTIVE_STATUSES, type Run } from '@pxchat/contracts';
import { IconPlayerPlay, IconPlus } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import {
  api,
  DataTable,
  Empty,
  Loaded,
  NoMatch,
  OutcomeBar,
  Page,
  Pager,
  read,
  RoleButton,
  RunBadges,
  runCost,
  runPath,
  RunVerdict,
  Section,
  suitePath,
  useCommonText,
  useCurrentSuite,
  useFormat,
} from '../../../shared';
import { RunFilters, useRunQuery } from './RunFilters';
import { useText } from './texts';

function RunRow({ run }: { run: Run }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const { variants } = run;
  return (
    <Table.Tr>
      <Table.Td maw={420} data-grow>
        <Group gap={6}>
          <Anchor component={Link} to={runPath(run.id)} fw={600}>
            {run.suite} #{run.number}
          </Anchor>
          <RunBadges run={run} />
        </Group>
        <Text size="xs" c="dimmed" truncate>
          {[run.preset, run.description].filter(Boolean).join(' · ')}
        </Text>
      </Table.Td>
      <Table.Td>
        <RunVerdict run={run} />
      </Table.Td>
      <Table.Td w={200} data-wide>
        <Group justify="space-between" align="baseline" mb={4}>
          <b>{format.percent(run.passRate)}</b>
          <Text size="xs" c="dimmed">
            {format.number(run.counts.passed)} / {format.number(run.counts.planned)}
          </Text>
        </Group>
        <OutcomeBar counts={run.counts} />
      </Table.Td>
      <Table.Td maw={280} visibleFrom="sm">
        <Text size="sm" truncate>
          {variants.length === 1 ? variants[0]?.label : t('variants', { count: variants.length })}
        </Text>
        <Text size="xs" c="dimmed" truncate>
          {[common(`grading.${run.grading}`), common(`mode.${run.mode}`), common(`lang.${run.lang}`)].join(' · ')}
        </Text>
      </Table.Td>
      <Table.Td>{format.usd(runCost(run))}</Table.Td>
      <Table.Td c="dimmed">{format.dateTime(run.createdAt)}</Table.Td>
    </Table.Tr>
  );
}

export function RunListPage(): ReactNode {
  const t = useText();
  const common = useCommonText();
  const { suite } = useCurrentSuite();
  const isFiltered = useLocation().search !== '';
  const query = useRunQuery();
  const runs = useQuery({
    queryKey: ['runs', query],
    queryFn: () => read(api.GET('/api/runs', { params: { query } })),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) =>
      state.data?.items.some(({ status }) => ACTIVE_STATUSES.includes(status)) ? 2000 : 15_000,
  });
  const newRun = (
    <RoleButton
      needs="querier"
      to={suite ? suitePath(suite.slug, 'runs/new') : '/evals/suites'}
      leftSection={<IconPlus size={16} />}
    >
      {t('newRun')}
    </RoleButton>
  );
  const empty = isFiltered ? (
    <NoMatch />
  ) : (
    <Empty icon={IconPlayerPlay} title={t('empty')} description={t('emptyLead')}>
      {newRun}
    </Empty>
  );
  return (
    <Page title={t('title')} description={t('lead')} actions={newRun}>
      <RunFilters />
      <Section flush>
        <Loaded query={runs}>
          {(page) =>
            page.items.length === 0 ? (
              empty
            ) : (
              <>
                <DataTable
                  label={t('title')}
                  minWidth={980}
                  wraps
                  columns={[t('run'), t('verdict'), common('passRate'), t('settings'), t('cost'), t('created')]}
                >
                  {page.items.map((run) => (
                    <RunRow key={run.id} run={run} />
                  ))}
                </DataTable>
                <Pager page={page} limit={query.limit} />
              </>
            )
          }
        </Loaded>
      </Section>
    </Page>
  );
}
