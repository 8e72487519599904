import { Group, Text, UnstyledButton } from '@mantine/core';
import type { ResultSummary, Run } from '@pxchat/contracts';
import { IconUserCheck } from '@tabler/icons-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { OUTCOME_LOOK, SeriesKey, StateMark, useCommonText } from '../../../shared';
import { CriticalMark } from '../results/parts';
import { useText as useListText } from '../results/texts';
import classes from './review.module.css';
import { useText } from './texts';

interface QueueListProps {
  run: Run;
  items: ResultSummary[];
  currentId: string | undefined;
  isBlind: boolean;
  onSelect: (id: string) => void;
}

export function QueueList({ run, items, currentId, isBlind, onSelect }: QueueListProps): ReactNode {
  const t = useText();
  const listText = useListText();
  const common = useCommonText();

  // `scrollIntoView` would move the page as well as the list.
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    const current = list.current?.querySelector<HTMLElement>('[aria-current=true]');
    if (current) list.current?.scrollTo({ top: current.offsetTop - list.current.clientHeight / 3 });
  }, [currentId]);

  const item = ({
    id,
    caseKey,
    prompt,
    variant,
    sample,
    outcome,
    review,
    isReleaseCritical,
  }: ResultSummary): ReactNode => {
    const shown = (isBlind && !review ? null : outcome) ?? 'open';
    return (
      <li key={id}>
        <UnstyledButton
          className={classes.item}
          aria-current={id === currentId}
          tabIndex={id === currentId ? 0 : -1}
          onClick={() => onSelect(id)}
        >
          <StateMark look={OUTCOME_LOOK[shown]} label={common(`outcome.${shown}`)} />
          <Group gap={6} wrap="nowrap" miw={0}>
            <Text span size="sm" fw={600} truncate>
              {caseKey}
            </Text>
            {isReleaseCritical && <CriticalMark />}
            {review && <IconUserCheck role="img" aria-label={listText('reviewed')} size={14} />}
            <Group gap={6} ml="auto" wrap="nowrap" fz="xs" c="dimmed">
              {run.samples > 1 && `#${sample}`}
              {run.variants.length > 1 && (
                <SeriesKey index={run.variants.findIndex(({ label }) => label === variant)} />
              )}
            </Group>
          </Group>
          <Text span size="xs" c="dimmed" truncate style={{ gridColumn: 2 }}>
            {prompt}
          </Text>
        </UnstyledButton>
      </li>
    );
  };
  return (
    <ul ref={list} aria-label={t('list')} className={classes.list}>
      {items.map(item)}
    </ul>
  );
}
