import { Anchor, Button, Table, Text } from '@mantine/core';
import type { Scenario, Suite } from '@pxchat/contracts';
import { IconMessages, IconPlus } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, DataTable, Empty, Loaded, Pager, read, Section, suitePath, useCan, useUrlState } from '../../shared';
import { Excerpt, TagList } from '../cases/marks';
import { scenarioPath } from '../cases/paths';
import { useFieldName } from '../cases/texts';
import { InSuite } from '../suites/InSuite';
import { SuitePage } from '../suites/SuitePage';
import { useText } from './texts';

const LIMIT = 50;

export function ScenariosPage(): ReactNode {
  return <InSuite>{(suite) => <Scenarios suite={suite} />}</InSuite>;
}

function Scenarios({ suite }: { suite: Suite }): ReactNode {
  const t = useText();
  const name = useFieldName();
  const { slug } = suite;
  const query = { limit: LIMIT, cursor: useUrlState().cursor };
  const scenarios = useQuery({
    queryKey: ['scenarios', slug, query],
    queryFn: () => read(api.GET('/api/suites/{slug}/scenarios', { params: { path: { slug }, query } })),
    placeholderData: keepPreviousData,
  });
  const add = useCan('querier') && (
    <Button component={Link} to={suitePath(slug, 'scenarios/new')} leftSection={<IconPlus size={16} />}>
      {t('newScenario')}
    </Button>
  );
  const columns = [name('scenarioName'), name('scenarioTarget'), name('scenarioTags'), t('turns')];
  return (
    <SuitePage suite={suite} part="scenarios" actions={scenarios.data?.total ? add : undefined}>
      <Section flush>
        <Loaded query={scenarios}>
          {(page) =>
            page.total === 0 ? (
              <Empty icon={IconMessages} title={t('emptyTitle')} description={t('emptyLead')}>
                {add}
              </Empty>
            ) : (
              <>
                <DataTable wraps label={t('title')} columns={columns}>
                  {page.items.map((scenario) => (
                    <ScenarioRow key={scenario.scenarioKey} slug={slug} scenario={scenario} />
                  ))}
                </DataTable>
                <Pager page={page} limit={LIMIT} />
              </>
            )
          }
        </Loaded>
      </Section>
    </SuitePage>
  );
}

function ScenarioRow({ slug, scenario }: { slug: string; scenario: Scenario }): ReactNode {
  const t = useText();
  const { scenarioKey, name, target, tags, turns } = scenario;
  return (
    <Table.Tr>
      <Table.Td data-wide w="30%">
        <Anchor component={Link} to={scenarioPath(slug, scenarioKey)} fw={600}>
          {name ?? scenarioKey}
        </Anchor>
        <Text size="xs" c="dimmed" ff="monospace">
          {name && scenarioKey}
        </Text>
      </Table.Td>
      <Table.Td data-wide w="45%">
        <Excerpt text={target} isDimmed />
      </Table.Td>
      <Table.Td data-grow>
        <TagList tags={tags} />
      </Table.Td>
      <Table.Td data-label={t('turns')} w={1}>
        {turns}
      </Table.Td>
    </Table.Tr>
  );
}
