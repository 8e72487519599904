import { Button, Checkbox, Collapse, Group, Select, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { Grading, Mode, RunLanguage, RunStatus, type RunQuery } from '@pxchat/contracts';
import { IconAdjustmentsHorizontal } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { SearchFilter, SelectFilter, useCommonText, useSuites, useUrlState } from '../../../shared';
import { useText } from './texts';

const LIMITS = ['25', '50', '100', '200'] as const;
const MORE = ['mode', 'lang', 'grading', 'from', 'to', 'limit', 'archived'];

/** A day in the address is a day in the reader's time zone. */
function instant(day: string | undefined, time: string): string | undefined {
  const date = new Date(`${day}T${time}`);
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString();
}

/** The query that the address stands for. A value that makes no sense is left out. */
export function useRunQuery(): Omit<RunQuery, 'archived'> & { archived?: 'true' } {
  const url = useUrlState();
  const status = url.oneOf('status', RunStatus.options);
  return {
    q: url.get('q'),
    suite: url.get('suite'),
    preset: url.get('preset'),
    status: status && [status],
    mode: url.oneOf('mode', Mode.options),
    lang: url.oneOf('lang', RunLanguage.options),
    grading: url.oneOf('grading', Grading.options),
    from: instant(url.get('from'), '00:00'),
    to: instant(url.get('to'), '23:59:59.999'),
    archived: url.oneOf('archived', ['true']),
    limit: Number(url.oneOf('limit', LIMITS) ?? LIMITS[0]),
    cursor: url.cursor,
  };
}

export function RunFilters(): ReactNode {
  const t = useText();
  const common = useCommonText();
  const url = useUrlState();
  const { data: suites = [] } = useSuites();
  const applied = MORE.filter((key) => url.get(key)).length;
  const [isOpen, { toggle }] = useDisclosure(applied > 0);
  const day = (name: 'from' | 'to'): ReactNode => (
    <TextInput
      type="date"
      label={t(name)}
      flex="1 1 140px"
      maw={{ sm: 170 }}
      value={url.get(name) ?? ''}
      onChange={({ currentTarget }) => url.set({ [name]: currentTarget.value }, { replace: true })}
    />
  );
  return (
    <div>
      <Group gap="xs">
        <SearchFilter label={t('search')} />
        <SelectFilter
          name="suite"
          label={common('suite')}
          searchable
          data={suites.map(({ slug, name }) => ({ value: slug, label: name }))}
        />
        <SelectFilter
          name="status"
          label={t('status')}
          data={RunStatus.options.map((value) => ({ value, label: common(`status.${value}`) }))}
        />
        <Button
          variant={applied > 0 ? 'light' : 'default'}
          leftSection={<IconAdjustmentsHorizontal size={16} />}
          rightSection={applied > 0 && applied}
          aria-expanded={isOpen}
          onClick={toggle}
        >
          {t('more')}
        </Button>
      </Group>
      <Collapse expanded={isOpen}>
        <Group gap="xs" pt="xs" align="flex-end">
          <SelectFilter
            name="mode"
            isLabelled
            label={common('mode')}
            data={Mode.options.map((value) => ({ value, label: common(`mode.${value}`) }))}
          />
          <SelectFilter
            name="lang"
            isLabelled
            label={common('language')}
            data={RunLanguage.options.map((value) => ({ value, label: common(`lang.${value}`) }))}
          />
          <SelectFilter
            name="grading"
            isLabelled
            label={common('grading')}
            data={Grading.options.map((value) => ({ value, label: common(`grading.${value}`) }))}
          />
          {day('from')}
          {day('to')}
          <Select
            label={t('limit')}
            w={110}
            data={[...LIMITS]}
            value={url.oneOf('limit', LIMITS) ?? LIMITS[0]}
            onChange={(limit) => url.set({ limit })}
          />
          <Checkbox
            label={t('archived')}
            py={8}
            ml={4}
            checked={url.get('archived') === 'true'}
            onChange={({ currentTarget }) => url.set({ archived: currentTarget.checked ? 'true' : null })}
          />
        </Group>
      </Collapse>
    </div>
  );
}
