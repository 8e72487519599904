import { Button, Text, Tooltip } from '@mantine/core';
import type { ResultSummary, Run } from '@pxchat/contracts';
import { IconFlagFilled, IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { SearchFilter, SelectFilter, useCommonText, useUrlState } from '../../../shared';
import type { ResultFilter } from '../queries';
import { useText } from './texts';

export function CriticalMark(): ReactNode {
  const label = useCommonText()('releaseCritical');
  return (
    <Tooltip label={label}>
      <IconFlagFilled
        role="img"
        aria-label={label}
        size={13}
        color="var(--mantine-color-anchor)"
        style={{ flex: 'none' }}
      />
    </Tooltip>
  );
}

/** What the agent said, or why it said nothing. */
export function AnswerPreview({ result, lines = 2 }: { result: ResultSummary; lines?: number }): ReactNode {
  return (
    <Text
      size="sm"
      lineClamp={lines}
      c={result.answer === null ? 'dimmed' : undefined}
      style={{ overflowWrap: 'anywhere' }}
    >
      {result.answer ?? result.error ?? '–'}
    </Text>
  );
}

/** The part of the address that the list and the matrix share. */
export function useCaseFilter(): ResultFilter {
  const url = useUrlState();
  return { q: url.get('q'), tag: url.get('tag'), caseKey: url.get('case'), cursor: url.cursor };
}

export function CaseFilters({ run }: { run: Run }): ReactNode {
  const t = useText();
  const url = useUrlState();
  const key = url.get('case');
  const tags = run.variants[0]?.tags.map(({ tag }) => tag) ?? [];
  return (
    <>
      <SearchFilter label={t('search')} />
      {key && (
        <Button variant="light" rightSection={<IconX size={14} />} onClick={() => url.set({ case: null })}>
          {t('onlyCase', { key })}
        </Button>
      )}
      {tags.length > 0 && (
        <SelectFilter name="tag" label={t('tag')} data={tags} searchable limit={100} maw={{ sm: 160 }} />
      )}
    </>
  );
}
