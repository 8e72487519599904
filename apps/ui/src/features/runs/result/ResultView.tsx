import { Badge, Box, Button, Group, Tabs, Text, Title } from '@mantine/core';
import { OFFLINE, type ResultDetail, type Run } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { api, casePath, CriticalBadge, OfflineBadge, OutcomeBadge, read, RoleButton, useAction } from '../../../shared';
import { useManifest } from '../queries';
import { useText as useListText } from '../results/texts';
import { Conversation } from './Conversation';
import { Citations, Signals, Trace, Usage } from './evidence';
import { Grading, Reviews } from './Grading';
import { useText } from './texts';

interface ResultViewProps {
  run: Run;
  result: ResultDetail;
  /** Hides what the machine concluded, so that it cannot sway a spot check. */
  isBlind?: boolean;
  actions?: ReactNode;
}

export function ResultView({ run, result, isBlind, actions }: ResultViewProps): ReactNode {
  const t = useText();
  const listText = useListText();
  const navigate = useNavigate();
  const manifest = useManifest(run.id).data;
  const draft = useAction(
    () => read(api.POST('/api/results/{id}/draft-case', { params: { path: { id: result.id } } })),
    {
      done: t('drafted'),
      onSuccess: ({ caseKey }) => void navigate(casePath(run.suite, caseKey)),
    },
  );
  const { turn, sample, case: asked } = result;
  const place = [
    result.variant,
    asked.scenarioKey,
    asked.scenarioTurn !== null && listText('turn', { turn: asked.scenarioTurn }),
    run.samples > 1 && listText('sample', { sample }),
  ];
  const tab = (name: 'answer' | 'trace' | 'citations' | 'signals' | 'usage', count = 0): ReactNode => (
    <Tabs.Tab value={name} px={{ base: 7, sm: 'sm' }}>
      {t(`tab.${name}`)}
      {count > 0 && (
        <Text span inherit c="dimmed">
          {' '}
          {count}
        </Text>
      )}
    </Tabs.Tab>
  );
  return (
    <>
      <Group justify="space-between" align="flex-start" gap="xs">
        <Box miw={0} flex="1 1 240px">
          <Group gap={8}>
            <Title order={2} fz="lg" miw={0}>
              {result.caseKey}
            </Title>
            {!isBlind && <OutcomeBadge outcome={result.outcome} />}
            {asked.isReleaseCritical && <CriticalBadge />}
            {manifest?.variants.find(({ label }) => label === result.variant)?.model?.api === OFFLINE && (
              <OfflineBadge />
            )}
          </Group>
          <Group gap={6} mt={4}>
            <Text size="xs" c="dimmed">
              {place.filter(Boolean).join(' · ')}
            </Text>
            {asked.tags.map((tag) => (
              <Badge key={tag} color="gray" size="sm">
                {tag}
              </Badge>
            ))}
          </Group>
        </Box>
        <Group gap={6}>
          {actions}
          <Button component={Link} to={casePath(run.suite, result.caseKey)} variant="default" size="xs">
            {t('openCase')}
          </Button>
          <RoleButton
            needs="querier"
            variant="default"
            size="xs"
            loading={draft.isPending}
            onClick={() => draft.mutate()}
          >
            {t('draft')}
          </RoleButton>
        </Group>
      </Group>
      <Tabs
        defaultValue="answer"
        keepMounted={false}
        styles={{ panel: { display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: 16 } }}
      >
        <Tabs.List mb="md">
          {tab('answer')}
          {tab('trace', turn?.trace.length)}
          {tab('citations', turn?.citations.length)}
          {tab('signals', turn?.signals.length)}
          {tab('usage')}
        </Tabs.List>
        <Tabs.Panel value="answer">
          <Conversation result={result} />
          {!isBlind && result.grade && <Grading grade={result.grade} criteria={manifest?.criteria} />}
          <Reviews result={result} />
        </Tabs.Panel>
        <Tabs.Panel value="trace">
          <Trace steps={turn?.trace ?? []} />
        </Tabs.Panel>
        <Tabs.Panel value="citations">
          <Citations citations={turn?.citations ?? []} />
        </Tabs.Panel>
        <Tabs.Panel value="signals">
          <Signals sent={turn?.signals ?? []} expected={asked.expectedSignals} />
        </Tabs.Panel>
        <Tabs.Panel value="usage">
          <Usage result={result} />
        </Tabs.Panel>
      </Tabs>
    </>
  );
}
