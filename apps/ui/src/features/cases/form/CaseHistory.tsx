import { Anchor, Button, Center, Table, Text } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, DataTable, Empty, Loaded, OutcomeBadge, read, runPath, Section } from '../../../shared';
import { useCommonText, useFormat } from '../../../shared';
import { Excerpt } from '../marks';
import { useText } from '../texts';

const RUNS_PER_PAGE = 10;

export function CaseHistory({ slug, caseKey }: { slug: string; caseKey: string }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const history = useInfiniteQuery({
    queryKey: ['case-history', slug, caseKey],
    queryFn: ({ pageParam: cursor }) => {
      const params = { path: { slug, caseKey }, query: { limit: RUNS_PER_PAGE, cursor } };
      return read(api.GET('/api/suites/{slug}/cases/{caseKey}/history', { params }));
    },
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ nextCursor }) => nextCursor,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
  });
  return (
    <Section title={t('history')} description={t('historyLead')} flush>
      <Loaded query={history}>
        {(results) =>
          results.length === 0 ? (
            <Empty icon={IconHistory} title={t('noHistory')} description={t('noHistoryLead')} />
          ) : (
            <DataTable wraps label={t('history')} columns={[t('run'), t('outcome'), common('variant'), t('answer')]}>
              {results.map(({ id, runId, runNumber, runCreatedAt, outcome, variant, answer, error }) => (
                <Table.Tr key={id}>
                  <Table.Td data-grow w={200}>
                    <Anchor component={Link} to={`${runPath(runId, 'results')}?result=${id}`} fw={600}>
                      #{runNumber}
                    </Anchor>
                    <Text size="xs" c="dimmed">
                      {format.dateTime(runCreatedAt)}
                    </Text>
                  </Table.Td>
                  <Table.Td w={120}>
                    <OutcomeBadge outcome={outcome} />
                  </Table.Td>
                  <Table.Td data-wide w={200}>
                    {variant}
                  </Table.Td>
                  <Table.Td data-wide>
                    <Excerpt text={answer ?? error} isDimmed />
                  </Table.Td>
                </Table.Tr>
              ))}
            </DataTable>
          )
        }
      </Loaded>
      {history.hasNextPage && (
        <Center p="sm">
          <Button
            variant="default"
            size="xs"
            loading={history.isFetchingNextPage}
            onClick={() => void history.fetchNextPage()}
          >
            {t('olderRuns')}
          </Button>
        </Center>
      )}
    </Section>
  );
}
