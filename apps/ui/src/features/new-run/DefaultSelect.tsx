import { Select, type SelectProps } from '@mantine/core';
import { compact, union } from 'es-toolkit';
import type { ReactNode } from 'react';
import { useCommonText } from '../../shared';
import { useText } from './texts';

interface DefaultSelectProps extends Omit<SelectProps, 'data'> {
  names: string[];
  /** What is used while nothing is chosen. */
  fallback?: string | null;
}

/** A name that may be left to a default. One that a preset still holds is shown even if it no longer exists. */
export function DefaultSelect({ names, fallback, ...props }: DefaultSelectProps): ReactNode {
  const t = useText();
  const common = useCommonText();
  const named = (name: string): string => (name === 'default' ? common('default') : t('defaultIs', { name }));
  return (
    <Select
      data={union(names, compact([props.value]))}
      placeholder={fallback ? named(fallback) : t('notSet')}
      searchable={names.length > 10}
      clearable
      {...props}
    />
  );
}
