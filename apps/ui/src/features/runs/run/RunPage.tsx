import { Anchor, Badge, Group, Text } from '@mantine/core';
import type { Run } from '@pxchat/contracts';
import { IconCloudOff } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode } from 'react';
import { Link, NavLink, Outlet, useParams } from 'react-router';
import { Loaded, Page, RunBadges, runPath, StatusBadge, TabBar, useCommonText, useFormat } from '../../../shared';
import { resultsQuery } from '../queries';
import { Banner } from './Banner';
import { useLiveRun } from './live';
import { Progress } from './Progress';
import classes from './run.module.css';
import { RunActions } from './RunActions';
import { lookOf, ShipAnswer } from './ShipAnswer';
import { useText } from './texts';

function Tabs({ run }: { run: Run }): ReactNode {
  const t = useText();
  const format = useFormat();
  const waiting = useQuery(resultsQuery(run.id, { queue: 'exceptions', reviewed: 'false', limit: 1 })).data?.total;

  const tab = (name: 'summary' | 'results' | 'matrix' | 'compare' | 'review' | 'details', count = 0): ReactNode => (
    <NavLink to={runPath(run.id, name === 'summary' ? undefined : name)} end preventScrollReset>
      {t(`tab.${name}`)}
      {count > 0 && (
        <Badge size="sm" color={name === 'review' ? 'blue' : 'gray'} miw="max-content">
          {format.number(count)}
        </Badge>
      )}
    </NavLink>
  );
  return (
    <TabBar label={t('sections')}>
      {tab('summary')}
      {tab('results', run.counts.planned)}
      {run.variants.length * run.samples > 1 && tab('matrix')}
      {tab('compare')}
      {tab('review', waiting)}
      {tab('details')}
    </TabBar>
  );
}

function RunView({ run }: { run: Run }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const hasEnded = run.status === 'completed' || run.status === 'cancelled';
  const facts = [run.description, run.preset, run.scheduleId && t('scheduled')].filter(Boolean);
  return (
    <Page
      title={`${run.suite} #${run.number}`}
      parents={[
        { label: t('runs'), to: '/evals/runs' },
        { label: run.suite, to: `/evals/runs?${new URLSearchParams({ suite: run.suite })}` },
      ]}
      badges={
        <>
          <StatusBadge status={run.status} />
          <RunBadges run={run} />
        </>
      }
      description={
        <Group gap="0 12px">
          {facts.length > 0 && <span>{facts.join(' · ')}</span>}
          <span>{format.dateTime(run.createdAt)}</span>
          {run.rejudgeOf && (
            <Anchor component={Link} to={runPath(run.rejudgeOf)}>
              {t('rejudgeOf')}
            </Anchor>
          )}
        </Group>
      }
      actions={<RunActions run={run} />}
    >
      <Banner look={lookOf(run)} label={t('ship')}>
        <ShipAnswer run={run} />
        {!hasEnded && <Progress run={run} />}
        {run.usesOfflineModel && (
          <Text size="xs" c="dimmed" className={classes.aside}>
            <IconCloudOff size={14} aria-hidden />
            {common('offlineLead')}
          </Text>
        )}
      </Banner>
      <Tabs run={run} />
      <Outlet context={run} />
    </Page>
  );
}

export function RunPage(): ReactNode {
  const { runId = '' } = useParams();
  return <Loaded query={useLiveRun(runId)}>{(run) => <RunView key={run.id} run={run} />}</Loaded>;
}
