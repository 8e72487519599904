import { Button, Group, Stack, Text, Title } from '@mantine/core';
import type { Run } from '@pxchat/contracts';
import { IconArrowRight, IconPlayerPlay } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Empty, OutcomeBar, RunBadges, runPath, Section, useFormat } from '../../shared';
import { Banner } from '../runs/run/Banner';
import { lookOf, ShipAnswer } from '../runs/run/ShipAnswer';
import { useText } from './texts';

export function LatestRun({ run }: { run: Run | undefined }): ReactNode {
  const t = useText();
  const format = useFormat();
  if (!run) {
    return (
      <Section aria-label={t('latest')} flush>
        <Empty icon={IconPlayerPlay} title={t('noRun')} description={t('noRunLead')} />
      </Section>
    );
  }
  return (
    <Banner look={lookOf(run)} label={t('latest')}>
      <Group gap="2px 10px">
        <Title order={2}>{t('latest')}</Title>
        <Text size="xs" c="dimmed">
          {[run.description ?? run.preset, format.dateTime(run.createdAt)].filter(Boolean).join(' · ')}
        </Text>
        <RunBadges run={run} />
      </Group>
      <ShipAnswer run={run} />
      <Group gap="sm" align="flex-end">
        <Stack gap={4} flex="1 1 240px" mr="sm">
          <Group justify="space-between" align="baseline">
            <Text fw={650}>{format.percent(run.passRate)}</Text>
            <Text size="xs" c="dimmed">
              {t('passed', run.counts)}
            </Text>
          </Group>
          <OutcomeBar counts={run.counts} size={8} />
        </Stack>
        <Button component={Link} to={runPath(run.id)} variant="default" rightSection={<IconArrowRight size={16} />}>
          {t('openRun', { number: run.number })}
        </Button>
      </Group>
    </Banner>
  );
}
