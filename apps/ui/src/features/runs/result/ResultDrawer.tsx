import { ActionIcon, Drawer, Group, Stack } from '@mantine/core';
import type { Run } from '@pxchat/contracts';
import { IconChevronDown, IconChevronUp, type Icon } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Loaded, RoleButton, runPath, useUrlState } from '../../../shared';
import { isReviewable, resultQuery } from '../queries';
import { RESULT } from './link';
import { ResultView } from './ResultView';
import { useText } from './texts';

function Content({ run, id }: { run: Run; id: string }): ReactNode {
  const t = useText();
  const review = (
    <RoleButton needs="querier" to={`${runPath(run.id, 'review')}?item=${id}`} size="xs">
      {t('review')}
    </RoleButton>
  );
  return (
    <Loaded query={useQuery(resultQuery(id))}>
      {(result) => (
        <Stack key={id}>
          <ResultView run={run} result={result} actions={isReviewable(result) && review} />
        </Stack>
      )}
    </Loaded>
  );
}

/** The result that the address names, over the list whose `ids` its arrows step through. */
export function ResultDrawer({ run, ids }: { run: Run; ids: string[] }): ReactNode {
  const t = useText();
  const url = useUrlState();
  const id = url.get(RESULT);
  const at = ids.indexOf(id ?? '');
  const step = (label: string, Arrow: Icon, to: string | undefined): ReactNode => (
    <ActionIcon
      variant="default"
      aria-label={label}
      disabled={at < 0 || !to}
      onClick={() => url.set({ [RESULT]: to }, { keepPage: true, replace: true })}
    >
      <Arrow size={16} />
    </ActionIcon>
  );
  return (
    <Drawer.Root
      opened={id !== undefined}
      onClose={() => url.set({ [RESULT]: null }, { keepPage: true })}
      position="right"
      size={880}
    >
      <Drawer.Overlay backgroundOpacity={0.3} />
      <Drawer.Content>
        <Drawer.Header>
          <Drawer.Title fw={650}>{t('result')}</Drawer.Title>
          <Group gap={6}>
            {step(t('previous'), IconChevronUp, ids[at - 1])}
            {step(t('next'), IconChevronDown, ids[at + 1])}
            <Drawer.CloseButton ml={6} data-autofocus />
          </Group>
        </Drawer.Header>
        <Drawer.Body>{id && <Content run={run} id={id} />}</Drawer.Body>
      </Drawer.Content>
    </Drawer.Root>
  );
}
