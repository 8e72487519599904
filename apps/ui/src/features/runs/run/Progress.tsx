import { Group, Stack, Text } from '@mantine/core';
import { useInterval } from '@mantine/hooks';
import type { Run } from '@pxchat/contracts';
import { IconHourglass } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { OutcomeBar, runCost, StateBadge, useFormat } from '../../../shared';
import { finishedOf } from '../queries';
import { useText } from './texts';

/** Goes by the pace since this page began to watch: the run's own start would count its pauses too. */
function TimeLeft({ done, planned }: { done: number; planned: number }): ReactNode {
  const t = useText();
  const format = useFormat();
  const [origin] = useState(() => ({ at: Date.now(), done }));
  const [now, setNow] = useState(origin.at);
  useInterval(() => setNow(Date.now()), 1000, { autoInvoke: true });
  if (done <= origin.done || now === origin.at) return t('estimating');
  const seconds = ((planned - done) * (now - origin.at)) / (done - origin.done) / 1000;
  return t('timeLeft', { time: format.duration(1000 * Math.max(1, Math.round(seconds))) });
}

export function Progress({ run }: { run: Run }): ReactNode {
  const t = useText();
  const format = useFormat();
  const { counts, budgetUsd } = run;
  const done = finishedOf(counts);
  const spent = format.usd(runCost(run));
  return (
    <Stack gap={8} w="100%">
      <OutcomeBar counts={counts} size={10} />
      <Group gap="4px 20px" style={{ fontVariantNumeric: 'tabular-nums' }}>
        <b>{t('progress', { done, planned: counts.planned })}</b>
        {run.status === 'running' && (
          <span>
            <TimeLeft done={done} planned={counts.planned} />
          </span>
        )}
        {run.waitingUntil && <StateBadge look={{ color: 'yellow', icon: IconHourglass }}>{t('waiting')}</StateBadge>}
        <Text size="sm" ml={{ sm: 'auto' }}>
          {budgetUsd === null ? t('spent', { spent }) : t('spentOfCap', { spent, cap: format.usd(budgetUsd) })}
        </Text>
      </Group>
    </Stack>
  );
}
