import { Anchor, Button, Group, Table, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { DEFAULT_GATE, type Suite } from '@pxchat/contracts';
import { IconFileImport, IconFolders, IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { DataTable, Empty, Loaded, Page, runPath, Section, suitePath } from '../../shared';
import { useCan, useCommonText, useFormat, useSuites } from '../../shared';
import { NewSuiteDialog } from './NewSuiteDialog';
import { useText } from './texts';

export function SuitesPage(): ReactNode {
  const t = useText();
  const common = useCommonText();
  const suites = useSuites();
  const canEdit = useCan('querier');
  const [isCreating, dialog] = useDisclosure();
  const actions = canEdit && (
    <>
      <Button component={Link} to="/evals/import" variant="default" leftSection={<IconFileImport size={16} />}>
        {t('importNew')}
      </Button>
      <Button leftSection={<IconPlus size={16} />} onClick={dialog.open}>
        {t('newSuite')}
      </Button>
    </>
  );
  const columns = [
    t('name'),
    t('cases'),
    t('activeCases'),
    common('releaseGate'),
    common('baseline'),
    common('actions'),
  ];
  return (
    <Page title={t('title')} description={t('lead')} actions={suites.data?.length ? actions : undefined}>
      <Section flush>
        <Loaded query={suites}>
          {(list) =>
            list.length === 0 ? (
              <Empty icon={IconFolders} title={t('emptyTitle')} description={t(canEdit ? 'emptyLead' : 'askEditor')}>
                {actions}
              </Empty>
            ) : (
              <DataTable wraps label={t('title')} columns={columns} minWidth={860}>
                {list.map((suite) => (
                  <SuiteRow key={suite.id} suite={suite} />
                ))}
              </DataTable>
            )
          }
        </Loaded>
      </Section>
      {isCreating && <NewSuiteDialog onClose={dialog.close} />}
    </Page>
  );
}

function SuiteRow({ suite }: { suite: Suite }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const canEdit = useCan('querier');
  const { slug, name, description, gate, baselineRunId } = suite;
  return (
    <Table.Tr>
      <Table.Td data-wide maw={420}>
        <Anchor component={Link} to={suitePath(slug, 'cases')} fw={600}>
          {name}
        </Anchor>
        <Text size="xs" c="dimmed" lineClamp={2}>
          {[slug !== name && slug, description].filter(Boolean).join(' · ')}
        </Text>
      </Table.Td>
      <Table.Td data-label={t('cases')}>{format.number(suite.cases)}</Table.Td>
      <Table.Td data-label={t('activeCases')}>{format.number(suite.activeCases)}</Table.Td>
      <Table.Td data-label={common('releaseGate')}>
        {common('settings.minPassRate', { rate: format.percent(gate.minPassRate ?? DEFAULT_GATE.minPassRate) })}
      </Table.Td>
      <Table.Td data-label={common('baseline')} c="dimmed">
        {baselineRunId ? (
          <Anchor component={Link} to={runPath(baselineRunId)}>
            {t('pinned')}
          </Anchor>
        ) : (
          common('none')
        )}
      </Table.Td>
      <Table.Td data-wide w={1}>
        <Group gap="xs" wrap="nowrap" w="max-content">
          {canEdit && (
            <Button component={Link} to={suitePath(slug, 'runs/new')} variant="default" size="xs">
              {t('newRun')}
            </Button>
          )}
          <Button component={Link} to={suitePath(slug, 'settings')} variant="default" size="xs">
            {t('settings')}
          </Button>
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}
