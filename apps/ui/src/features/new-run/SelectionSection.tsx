import { Button, Group, SegmentedControl, Stack, Table, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import type { Case, CaseFilter, Page, Selection } from '@pxchat/contracts';
import { IconSearch } from '@tabler/icons-react';
import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { DataTable, Loaded, Section, useCommonText } from '../../shared';
import { CaseFilters } from '../cases/CaseFilters';
import { tidyFilter } from '../cases/filter';
import { KeysCheckbox } from '../cases/KeysCheckbox';
import { Excerpt, TagList } from '../cases/marks';
import { type Paging, useCases } from '../cases/queries';
import { useFieldName } from '../cases/texts';
import { useText } from './texts';

const TYPING_MS = 250;
const PAGE_SIZE = 8;

function useActiveCases(slug: string, filter: CaseFilter, paging: Paging): UseQueryResult<Page<Case>> {
  const [q] = useDebouncedValue(filter.q, TYPING_MS);
  return useCases(slug, { ...filter, q, workflowStatus: 'active' }, paging);
}

/** How many cases a selection would run, without planning the run. */
export function useSelectedCount(slug: string, { by, caseKeys, filter }: Selection): number | undefined {
  const { data } = useActiveCases(slug, filter, { limit: 1 });
  if (by === 'explicit') return caseKeys.length;
  return (filter.workflowStatus ?? 'active') === 'active' ? data?.total : 0;
}

interface SelectionProps {
  slug: string;
  selection: Selection;
  onChange: (selection: Selection) => void;
}

export function SelectionSection({ slug, selection, onChange }: SelectionProps): ReactNode {
  const t = useText();
  const { by, filter } = selection;
  const count = useSelectedCount(slug, selection);
  const setFilter = (next: CaseFilter): void => onChange({ ...selection, filter: tidyFilter(next) });
  const kinds = (
    <SegmentedControl
      size="xs"
      aria-label={t('cases')}
      data={[
        { value: 'filter', label: t('byFilter') },
        { value: 'explicit', label: t('byHand') },
      ]}
      value={by}
      onChange={(next) => onChange({ ...selection, by: next })}
    />
  );
  return (
    <Section title={t('cases')} description={t(by === 'filter' ? 'filterLead' : 'explicitLead')} actions={kinds} flush>
      <Stack gap="sm" px="md" pt={4} pb={by === 'filter' ? 'md' : 0}>
        <Group gap="xs" align="flex-start">
          <TextInput
            type="search"
            aria-label={t('search')}
            placeholder={t('search')}
            leftSection={<IconSearch size={16} />}
            flex="2 1 200px"
            maxLength={1000}
            value={filter.q ?? ''}
            onChange={(event) => setFilter({ ...filter, q: event.currentTarget.value })}
          />
          <CaseFilters slug={slug} filter={filter} onChange={setFilter} isForRun />
        </Group>
        <Group gap="xs" mih={22}>
          <Text size="sm" fw={600} role="status">
            {count !== undefined && t(by === 'filter' ? 'matching' : 'ticked', { count })}
          </Text>
          {by === 'explicit' && count !== 0 && (
            <Button variant="subtle" size="compact-xs" onClick={() => onChange({ ...selection, caseKeys: [] })}>
              {t('clear')}
            </Button>
          )}
        </Group>
      </Stack>
      {by === 'explicit' && (
        <Picker key={JSON.stringify(filter)} slug={slug} selection={selection} onChange={onChange} />
      )}
    </Section>
  );
}

/** Here the filter only narrows the list to tick from. */
function Picker({ slug, selection, onChange }: SelectionProps): ReactNode {
  const t = useText();
  const name = useFieldName();
  const common = useCommonText();
  const [cursors, setCursors] = useState<string[]>([]);
  const cases = useActiveCases(slug, selection.filter, { limit: PAGE_SIZE, cursor: cursors.at(-1) });
  const ticks = { chosen: selection.caseKeys, onChoose: (caseKeys: string[]) => onChange({ ...selection, caseKeys }) };
  const small = { variant: 'default', size: 'xs' };
  return (
    <Loaded query={cases}>
      {({ items, total, nextCursor }) => (
        <>
          {items.length > 0 && (
            <DataTable
              wraps
              label={t('cases')}
              minWidth={560}
              verticalSpacing={6}
              columns={[
                <KeysCheckbox of={items.map(({ caseKey }) => caseKey)} {...ticks} />,
                name('prompt'),
                name('tags'),
              ]}
            >
              {items.map(({ id, caseKey, prompt, tags }) => (
                <Table.Tr key={id}>
                  <Table.Td w={1} pr={0}>
                    <KeysCheckbox of={caseKey} {...ticks} />
                  </Table.Td>
                  <Table.Td data-rest w="70%">
                    <Excerpt text={prompt} />
                  </Table.Td>
                  <Table.Td data-wide>
                    <TagList tags={tags} />
                  </Table.Td>
                </Table.Tr>
              ))}
            </DataTable>
          )}
          <Group gap="xs" px="md" py="sm">
            <Text size="xs" c="dimmed" mr="auto">
              {t('matching', { count: total })}
            </Text>
            <Button {...small} disabled={cursors.length === 0} onClick={() => setCursors(cursors.slice(0, -1))}>
              {common('previousPage')}
            </Button>
            <Button
              {...small}
              disabled={!nextCursor || cases.isPlaceholderData}
              onClick={() => nextCursor && setCursors([...cursors, nextCursor])}
            >
              {common('nextPage')}
            </Button>
          </Group>
        </>
      )}
    </Loaded>
  );
}
