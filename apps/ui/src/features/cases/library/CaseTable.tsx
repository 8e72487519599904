import { Anchor, Group, Stack, Table, Text, VisuallyHidden } from '@mantine/core';
import type { Case, Selection } from '@pxchat/contracts';
import { without } from 'es-toolkit';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { casePath, CriticalBadge, DataTable, useCan, useCommonText } from '../../../shared';
import { CaseMenu } from '../CaseMenu';
import { KeysCheckbox } from '../KeysCheckbox';
import { Excerpt, TagList, WorkflowBadge } from '../marks';
import { scenarioPath } from '../paths';
import { useFieldName, useText } from '../texts';

interface CaseTableProps {
  slug: string;
  cases: Case[];
  selection: Selection;
  onChoose: (caseKeys: string[]) => void;
}

export function CaseTable({ slug, cases, selection, onChoose }: CaseTableProps): ReactNode {
  const t = useText();
  const name = useFieldName();
  const common = useCommonText();
  const canEdit = useCan('querier');
  const onPage = cases.map(({ caseKey }) => caseKey);
  const chosen = selection.by === 'filter' ? onPage : selection.caseKeys;
  const columns = [
    canEdit && <KeysCheckbox of={onPage} chosen={chosen} onChoose={onChoose} />,
    name('prompt'),
    name('expected'),
    name('tags'),
    name('workflowStatus'),
    canEdit && <VisuallyHidden>{common('actions')}</VisuallyHidden>,
  ].filter(Boolean);
  return (
    <DataTable wraps label={t('cases')} columns={columns} minWidth={900}>
      {cases.map((one) => (
        <Table.Tr key={one.id} bg={chosen.includes(one.caseKey) ? 'var(--app-inset)' : undefined}>
          {canEdit && (
            <Table.Td w={1} pr={0}>
              <KeysCheckbox of={one.caseKey} chosen={chosen} onChoose={onChoose} />
            </Table.Td>
          )}
          <Table.Td data-rest w="42%">
            <Anchor component={Link} to={casePath(slug, one.caseKey)} c="var(--mantine-color-text)" fw={500}>
              <Excerpt text={one.prompt} />
            </Anchor>
            <CaseLine slug={slug} of={one} />
          </Table.Td>
          <Table.Td data-wide w="28%">
            <Excerpt text={one.expected} isDimmed />
          </Table.Td>
          <Table.Td data-grow>
            <TagList tags={one.tags} />
          </Table.Td>
          <Table.Td w={1}>
            <Stack gap={4} align="flex-start">
              <WorkflowBadge status={one.workflowStatus} />
              {one.isReleaseCritical && <CriticalBadge />}
            </Stack>
          </Table.Td>
          {canEdit && (
            <Table.Td w={1} pl={0}>
              <CaseMenu slug={slug} of={one} onDeleted={() => onChoose(without(selection.caseKeys, one.caseKey))} />
            </Table.Td>
          )}
        </Table.Tr>
      ))}
    </DataTable>
  );
}

/** The small print of a case: its key, its place in a scenario and where it came from. */
function CaseLine({ slug, of }: { slug: string; of: Case }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const { caseKey, scenarioKey, scenarioTurn, caseType, checks } = of;
  const origin = [of.source, of.sourceCaseId !== caseKey && of.sourceCaseId, of.sourceStatus].filter(Boolean);
  return (
    <Group gap="0 12px" mt={2} fz="xs" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
      <Text span inherit ff="monospace">
        {caseKey}
      </Text>
      {scenarioKey && (
        <Anchor component={Link} to={scenarioPath(slug, scenarioKey)}>
          {t('turnOf', { key: scenarioKey, turn: scenarioTurn ?? '' })}
        </Anchor>
      )}
      {caseType === 'exploratory' && <span>{common('caseType.exploratory')}</span>}
      {checks.length > 0 && <span>{t('checkCount', { count: checks.length })}</span>}
      {origin.length > 0 && <span>{origin.join(' / ')}</span>}
    </Group>
  );
}
