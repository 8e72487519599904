import { Alert, Button, Group, Menu, Text } from '@mantine/core';
import type { SourcesStatus } from '@pxchat/contracts';
import { IconAlertTriangle, IconPin } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { OUTCOME_LOOK, Section, StateBadge, useAction, useConfirm, useFormat } from '../../shared';
import { RowMenu } from '../../shared/form';
import classes from './data-sources.module.css';
import { useShowInFiles } from './Files';
import { sourcesApi, useIndexing } from './requests';
import { useSize } from './size';
import { useText } from './texts';

/** Names the revisions, so that one which became inactive since the page was drawn is not pruned unseen. */
function usePrune(): (revisions: string[]) => void {
  const t = useText();
  const confirm = useConfirm();
  const prune = useAction(
    (revisions: string[]) => sourcesApi().POST('/api/data-sources/prune', { body: { revisions } }),
    { done: t('pruned') },
  );
  return (revisions) =>
    confirm({
      title: t('pruneTitle', { count: revisions.length }),
      body: t('pruneLead'),
      confirm: t('prune'),
      danger: true,
      onConfirm: () => prune.mutate(revisions),
    });
}

export function Revisions({ status }: { status: SourcesStatus }): ReactNode {
  const t = useText();
  const prune = usePrune();
  const { revisions, maxInactiveRevisions: bound, writes } = status;
  const inactive = revisions.filter(({ isActive }) => !isActive);
  const free = inactive.filter(({ isPinned }) => !isPinned).map(({ id }) => id);
  const pruneAll = free.length > 0 && (
    <Button variant="default" size="xs" disabled={!writes.enabled} onClick={() => prune(free)}>
      {t('pruneAll')}
    </Button>
  );
  return (
    <Section
      title={t('revisions')}
      description={t('revisionsLead', { inactive: inactive.length, bound })}
      actions={pruneAll}
      flush
    >
      {inactive.length >= bound && (
        <Alert color="yellow" icon={<IconAlertTriangle />} mx="md" mb="xs" classNames={{ message: classes.path }}>
          {t('atBound')}
        </Alert>
      )}
      <ul className={classes.revisions}>
        {revisions.map((revision) => (
          <Row key={revision.id} revision={revision} canWrite={writes.enabled} />
        ))}
      </ul>
    </Section>
  );
}

function Row({ revision, canWrite }: { revision: SourcesStatus['revisions'][number]; canWrite: boolean }): ReactNode {
  const t = useText();
  const format = useFormat();
  const size = useSize();
  const show = useShowInFiles();
  const indexing = useIndexing();
  const prune = usePrune();
  const { id, isActive, isPinned, change, archiveName, folder, files, bytes, createdAt } = revision;
  const path = `/sources/${folder}`;
  const activate = useAction(
    () => sourcesApi().POST('/api/data-sources/revisions/{id}/activate', { params: { path: { id } } }),
    { done: t('activated') },
  );
  return (
    <li>
      <div className={classes.about}>
        <div>
          <Group gap="xs">
            {format.dateTime(createdAt)}
            {isActive && <StateBadge look={OUTCOME_LOOK.pass}>{t('active')}</StateBadge>}
            {!isActive && isPinned && <StateBadge look={{ color: 'blue', icon: IconPin }}>{t('pinned')}</StateBadge>}
          </Group>
          <Text size="xs" c="dimmed" ff="monospace">
            {id}
          </Text>
        </div>
        <div className={classes.path}>
          {change === 'removal' ? t('removal', { path }) : t('importInto', { name: archiveName ?? 'ZIP', path })}
          <Text size="xs" c="dimmed">{`${t('fileCount', { count: files })} · ${size(bytes)}`}</Text>
        </div>
      </div>
      <RowMenu name={id}>
        <Menu.Item onClick={() => show({ revision: isActive ? undefined : id })}>{t('browse')}</Menu.Item>
        <Menu.Item onClick={() => indexing.mutate({ revision: id })}>{t('indexRevision')}</Menu.Item>
        <Menu.Item disabled={isActive || !canWrite} onClick={() => activate.mutate()}>
          {t('activate')}
        </Menu.Item>
        <Menu.Item color="red" disabled={isActive || isPinned || !canWrite} onClick={() => prune([id])}>
          {t('prune')}
        </Menu.Item>
      </RowMenu>
    </li>
  );
}
