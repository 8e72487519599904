import { Alert, Center, Group, Loader, ScrollArea, Stack, Table, Text } from '@mantine/core';
import { ApiError } from '@pxchat/client';
import type { ImportReport, Problem } from '@pxchat/contracts';
import { IconAlertCircle, IconAlertTriangle, IconEqual, IconPencil, IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { DataTable, ErrorAlert, Facts, Figure, type Look, Section, StateBadge } from '../../shared';
import { useCommonText, useFormat, useSay } from '../../shared';
import { More } from '../../shared/form';
import { Excerpt } from '../cases/marks';
import { useFieldName } from '../cases/texts';
import { useText } from './texts';

const SHOWN_KEYS = 100;
const ACTIONS = {
  add: { label: 'added', look: { color: 'green', icon: IconPlus } },
  change: { label: 'changed', look: { color: 'blue', icon: IconPencil } },
  keep: { label: 'unchanged', look: { color: 'gray', icon: IconEqual } },
} as const satisfies Record<string, { label: string; look: Look }>;

export function PreviewSection({ report, isStale }: { report: ImportReport | undefined; isStale: boolean }): ReactNode {
  const t = useText();
  const name = useFieldName();
  const common = useCommonText();
  const spinner = <Loader size="sm" color="gray" role="status" aria-label={common('loading')} />;
  if (!report) return <Center py={48}>{spinner}</Center>;
  const { preview, caseKeys } = report;
  return (
    <Section
      title={t('preview')}
      description={
        preview.length < caseKeys.length && t('firstRows', { shown: preview.length, count: caseKeys.length })
      }
      actions={isStale && spinner}
      aria-busy={isStale}
      flush
    >
      <Totals report={report} />
      <DataTable
        wraps
        label={t('preview')}
        columns={[t('row'), t('change'), name('caseKey'), name('prompt'), name('expected')]}
      >
        {preview.map(({ row, action, caseKey, prompt, expected }) => (
          <Table.Tr key={caseKey}>
            <Table.Td w={1} c="dimmed">
              {row}
            </Table.Td>
            <Table.Td w={1}>
              <StateBadge look={ACTIONS[action].look}>{t(ACTIONS[action].label)}</StateBadge>
            </Table.Td>
            <Table.Td data-grow w={180} ff="monospace" fz="xs">
              <Excerpt text={caseKey} />
            </Table.Td>
            <Table.Td data-wide w="38%">
              <Excerpt text={prompt} />
            </Table.Td>
            <Table.Td data-wide>
              <Excerpt text={expected} isDimmed />
            </Table.Td>
          </Table.Tr>
        ))}
      </DataTable>
    </Section>
  );
}

function Totals({ report }: { report: ImportReport }): ReactNode {
  const t = useText();
  const format = useFormat();
  const { missing, disabled, scenarios, changedKeys, missingKeys, warnings } = report;
  const named = (keys: string[]): string | null => {
    const more = keys.length > SHOWN_KEYS ? [t('andMore', { count: keys.length - SHOWN_KEYS })] : [];
    return format.list([...keys.slice(0, SHOWN_KEYS), ...more]) || null;
  };
  return (
    <Stack px="md" pb="sm">
      <Group gap="12px 48px" align="flex-start">
        {(['added', 'changed', 'unchanged'] as const).map((count) => (
          <Figure key={count} label={t(count)} value={format.number(report[count])} />
        ))}
        {missing > 0 && (
          <Figure
            label={t('missing')}
            value={format.number(missing)}
            note={disabled > 0 ? t('disabledNote', { count: disabled }) : t('keptNote')}
          />
        )}
        {scenarios > 0 && <Figure label={t('scenarios')} value={format.number(scenarios)} />}
      </Group>
      {changedKeys.length + missing > 0 && (
        <More label={t('whichCases')}>
          <Facts
            items={[
              [t('changed'), named(changedKeys)],
              [t('missing'), named(missingKeys)],
            ]}
          />
        </More>
      )}
      {warnings.length > 0 && (
        <Alert color="yellow" icon={<IconAlertTriangle />} title={t('warnings')}>
          <Problems label={t('warnings')} problems={warnings} />
        </Alert>
      )}
    </Stack>
  );
}

/** Why the file cannot be imported, with every bad row. */
export function Refused({ error }: { error: Error }): ReactNode {
  const t = useText();
  const say = useSay();
  if (!(error instanceof ApiError) || error.body.problems.length === 0) return <ErrorAlert error={error} />;
  const title = say(error.body.message);
  return (
    <Alert color="red" icon={<IconAlertCircle />} title={title}>
      <Text size="sm" mb="xs">
        {t('fixRows')}
      </Text>
      <Problems label={title} problems={error.body.problems} />
    </Alert>
  );
}

function Problems({ label, problems }: { label: string; problems: Problem[] }): ReactNode {
  const common = useCommonText();
  const say = useSay();
  return (
    <ScrollArea.Autosize mah={240} type="auto" viewportProps={{ tabIndex: 0, role: 'group', 'aria-label': label }}>
      <Stack component="ul" gap={4} m={0} p={0}>
        {problems.map(({ row, path, message }, index) => (
          <Text component="li" key={index} size="sm" display="block">
            <Text span inherit fw={600} mr={8}>
              {[row !== undefined && common('row', { row }), path].filter(Boolean).join(' · ')}
            </Text>
            {say(message)}
          </Text>
        ))}
      </Stack>
    </ScrollArea.Autosize>
  );
}
