import { Button, Group, Kbd, SegmentedControl, SimpleGrid, Switch, Title } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconChecks, IconDice5 } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import {
  AgreementMatrix,
  api,
  Empty,
  Loaded,
  NoMatch,
  read,
  RoleButton,
  Section,
  useAction,
  useUnsavedGuard,
  useUrlState,
} from '../../../shared';
import { resultsQuery, useRun } from '../queries';
import { KeyHelp } from './keys';
import { QUEUE_LIMIT, Reviewer, type Drafts } from './Reviewer';
import { useText } from './texts';

const QUEUES = ['exceptions', 'spot-check'] as const;
const SPOT_CHECK_SIZE = 20;

function Agreement({ title, run }: { title: string; run?: string }): ReactNode {
  const t = useText();
  const agreement = useQuery({
    queryKey: ['agreement', run],
    queryFn: () => read(api.GET('/api/agreement', { params: { query: { run } } })),
  });
  return (
    <div role="group" aria-label={title}>
      <Title order={3} mb="xs">
        {title}
      </Title>
      <Loaded query={agreement}>{(figures) => <AgreementMatrix agreement={figures} reference={t('person')} />}</Loaded>
    </div>
  );
}

export function ReviewTab(): ReactNode {
  const t = useText();
  const run = useRun();
  const url = useUrlState();
  const [isHelpOpen, help] = useDisclosure();
  const [drafts, setDrafts] = useState<Drafts>({});
  useUnsavedGuard(Object.keys(drafts).length > 0);
  const queue = url.oneOf('queue', QUEUES) ?? 'exceptions';
  const isSpotCheck = queue === 'spot-check';
  const withReviewed = url.get('reviewed') === 'too';
  const filter = {
    queue,
    reviewed: withReviewed ? undefined : 'false',
    cursor: url.cursor,
    limit: QUEUE_LIMIT,
  } as const;
  const results = useQuery(resultsQuery(run.id, filter));

  const draw = useAction(
    () => api.POST('/api/runs/{id}/spot-checks', { params: { path: { id: run.id } }, body: { size: SPOT_CHECK_SIZE } }),
    { onSuccess: () => url.set({ queue: 'spot-check', item: null }) },
  );
  const drawButton = (variant: string): ReactNode => (
    <RoleButton
      needs="querier"
      variant={variant}
      leftSection={<IconDice5 size={16} />}
      loading={draw.isPending}
      onClick={() => draw.mutate()}
    >
      {t('draw', { count: SPOT_CHECK_SIZE })}
    </RoleButton>
  );
  const empty = (
    <Empty
      icon={isSpotCheck ? IconDice5 : IconChecks}
      title={t(`empty.${queue}`)}
      description={t(`emptyLead.${queue}`)}
    >
      {drawButton(isSpotCheck ? 'filled' : 'default')}
    </Empty>
  );
  return (
    <>
      <Group gap="10px 16px">
        <SegmentedControl
          aria-label={t('queue')}
          data={QUEUES.map((value) => ({ value, label: t(`queue.${value}`) }))}
          value={queue}
          onChange={(value) => url.set({ queue: value, item: null })}
        />
        <Switch
          label={t('withReviewed')}
          checked={withReviewed}
          onChange={() => url.set({ reviewed: withReviewed ? null : 'too', item: null })}
        />
        <Button
          variant="subtle"
          color="gray"
          ml="auto"
          visibleFrom="sm"
          rightSection={<Kbd size="xs">?</Kbd>}
          onClick={help.open}
        >
          {t('keys')}
        </Button>
      </Group>
      <Loaded query={results}>
        {(page) =>
          page.items.length === 0 && !url.get('item') ? (
            <Section>{page.total > 0 ? <NoMatch /> : empty}</Section>
          ) : (
            <Reviewer
              key={JSON.stringify(filter)}
              {...{ run, page, isSpotCheck, drafts, setDrafts }}
              onHelp={help.open}
            />
          )
        }
      </Loaded>
      {isSpotCheck && (
        <Section title={t('agreement')} description={t('agreementLead')}>
          <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xl">
            <Agreement title={t('thisRun')} run={run.id} />
            <Agreement title={t('allRuns')} />
          </SimpleGrid>
        </Section>
      )}
      <KeyHelp opened={isHelpOpen} onClose={help.close} />
    </>
  );
}
