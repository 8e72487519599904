import { Box, Button, Group, NativeSelect, Table, Textarea } from '@mantine/core';
import { type CaseFileOutline, IMPORT_FIELDS } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { DataTable, Section } from '../../shared';
import { More } from '../../shared/form';
import { Excerpt } from '../cases/marks';
import { useFieldName } from '../cases/texts';
import type { Reading } from './reading';
import { useText } from './texts';

const METADATA = 'metadata';

export function useImportFieldName(): (field: string) => string {
  const t = useText();
  const name = useFieldName();
  return (field) => {
    const known = IMPORT_FIELDS.find((one) => one === field && one !== METADATA);
    return known ? name(known) : t('asMetadata');
  };
}

interface ColumnsSectionProps {
  columns: CaseFileOutline['columns'];
  reading: Reading;
  onChange: (changes: Partial<Reading>) => void;
}

export function ColumnsSection({ columns, reading: { uses, template }, onChange }: ColumnsSectionProps): ReactNode {
  const t = useText();
  const fieldName = useImportFieldName();
  const chosen = new Map(uses);
  const options = [...new Set([METADATA, ...IMPORT_FIELDS])].map((value) => ({ value, label: fieldName(value) }));

  /** A field takes one column, and the prompt comes from either a column or the template. */
  const assign = (column: string, field: string): void => {
    const isShared = field === METADATA || field === 'assert';
    const others = uses.filter(([other, use]) => other !== column && (isShared || use !== field));
    onChange({ uses: [...others, [column, field]], ...(field === 'prompt' && { template: undefined }) });
  };
  const write = (text: string): void =>
    onChange({ template: text || undefined, uses: uses.filter(([, field]) => field !== 'prompt') });

  return (
    <Section title={t('columns')} description={t('columnsLead')} flush>
      <DataTable
        wraps
        label={t('columns')}
        columns={[t('column'), t('use'), t('sample')]}
        minWidth={620}
        verticalSpacing={6}
      >
        {columns.map(({ column, field, sample }) => (
          <Table.Tr key={column}>
            <Table.Td data-wide w="20%" fw={600}>
              <Excerpt text={column} />
            </Table.Td>
            <Table.Td data-wide w={264}>
              <NativeSelect
                aria-label={t('useOf', { column })}
                data={options}
                value={chosen.get(column) ?? field ?? METADATA}
                onChange={(event) => assign(column, event.currentTarget.value)}
              />
            </Table.Td>
            <Table.Td data-wide>
              <Excerpt text={sample} isDimmed />
            </Table.Td>
          </Table.Tr>
        ))}
      </DataTable>
      <Box p="md" pt="xs">
        <More label={t('templateMore')}>
          <Textarea
            label={t('template')}
            description={t('templateHint')}
            autosize
            minRows={2}
            value={template ?? ''}
            onChange={(event) => write(event.currentTarget.value)}
          />
          <Group gap={6}>
            {columns.map(({ column }) => (
              <Button key={column} variant="default" size="xs" onClick={() => write(`${template ?? ''}{{${column}}}`)}>
                {column}
              </Button>
            ))}
          </Group>
        </More>
      </Box>
    </Section>
  );
}
