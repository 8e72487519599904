import { Select } from '@mantine/core';
import type { ReactNode } from 'react';
import { useSuites } from './queries';
import { useCommonText } from './texts';
import { useUrlState } from './url';

/** Chooses the suite that a page is about, through `?suite=`. */
export function SuiteSelect({ slug }: { slug: string }): ReactNode {
  const t = useCommonText();
  const url = useUrlState();
  const { data: suites = [] } = useSuites();
  return (
    <Select
      aria-label={t('suite')}
      searchable={suites.length > 10}
      allowDeselect={false}
      w={{ base: 180, sm: 240 }}
      data={suites.map((suite) => ({ value: suite.slug, label: suite.name }))}
      value={slug}
      onChange={(suite) => url.set({ suite, preset: null })}
    />
  );
}
