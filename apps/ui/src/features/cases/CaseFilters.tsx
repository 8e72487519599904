import { type ComboboxItem, MultiSelect, Pill, Select } from '@mantine/core';
import { type CaseFilter, CaseType, WorkflowStatus } from '@pxchat/contracts';
import { union } from 'es-toolkit';
import type { ReactNode } from 'react';
import { useCommonText } from '../../shared';
import { tidyFilter } from './filter';
import { useFacets } from './queries';
import { useFieldName, useText } from './texts';

/** An imported column can give every case a value of its own, so a list shows this many and is searched for more. */
export const SHOWN_OPTIONS = 100;

interface CaseFiltersProps {
  slug: string;
  filter: CaseFilter;
  onChange: (filter: CaseFilter) => void;
  /** Leaves the status out where only active cases count. */
  isForRun?: boolean;
}

/** Every filter but the search text, as items of a row. */
export function CaseFilters({ slug, filter, onChange, isForRun }: CaseFiltersProps): ReactNode {
  const t = useText();
  const name = useFieldName();
  const common = useCommonText();
  const facets = useFacets(slug);
  const change = (changes: CaseFilter): void => onChange(tidyFilter({ ...filter, ...changes }));

  const choice = (field: keyof CaseFilter, label: string, data: (string | ComboboxItem)[]): ReactNode =>
    data.length > 0 && (
      <Select
        aria-label={label}
        placeholder={label}
        data={data}
        searchable={data.length > 10}
        limit={SHOWN_OPTIONS}
        clearable
        flex="1 1 150px"
        miw={0}
        value={filter[field]?.toString() ?? null}
        onChange={(value) =>
          change({ [field]: field === 'isReleaseCritical' && value ? value === 'true' : (value ?? undefined) })
        }
      />
    );
  const inUse = (field: 'tags' | 'source' | 'sourceStatus'): string[] =>
    union(facets(field), [filter[field] ?? []].flat());

  const statuses = WorkflowStatus.options.map((value) => ({ value, label: common(`workflow.${value}`) }));
  const types = CaseType.options.map((value) => ({ value, label: common(`caseType.${value}`) }));
  return (
    <>
      {(!isForRun || filter.workflowStatus) && choice('workflowStatus', name('workflowStatus'), statuses)}
      {inUse('tags').length > 0 && (
        <MultiSelect
          aria-label={name('tags')}
          placeholder={filter.tags ? undefined : name('tags')}
          data={inUse('tags')}
          searchable
          limit={SHOWN_OPTIONS}
          flex="1 1 150px"
          miw={0}
          value={filter.tags ?? []}
          onChange={(tags) => change({ tags })}
        />
      )}
      {choice('caseType', name('caseType'), types)}
      {choice('isReleaseCritical', t('importance'), [
        { value: 'true', label: common('releaseCritical') },
        { value: 'false', label: t('notCritical') },
      ])}
      {choice('source', name('source'), inUse('source'))}
      {choice('sourceStatus', name('sourceStatus'), inUse('sourceStatus'))}
      {filter.scenarioKey && (
        <Pill
          size="md"
          my={5}
          withRemoveButton
          removeButtonProps={{ 'aria-label': common('clearFilters'), 'aria-hidden': false, tabIndex: 0 }}
          onRemove={() => change({ scenarioKey: undefined })}
        >
          {t('inScenario', { key: filter.scenarioKey })}
        </Pill>
      )}
    </>
  );
}
