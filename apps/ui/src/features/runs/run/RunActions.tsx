import { ActionIcon, Button, Menu } from '@mantine/core';
import type { ReportFormat, Run } from '@pxchat/contracts';
import {
  IconAdjustmentsHorizontal,
  IconArchive,
  IconArchiveOff,
  IconBan,
  IconChevronDown,
  IconDots,
  IconExternalLink,
  IconGavel,
  IconPin,
  IconPlayerPause,
  IconPlayerPlay,
  IconRefresh,
  type Icon,
} from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { api, RoleButton, saveFile, showFailure, useAction, useCan, useConfirm } from '../../../shared';
import { isActive } from '../queries';
import { PinDialog, RejudgeDialog, ResumeDialog } from './dialogs';
import { useText } from './texts';

const FORMATS: ReportFormat[] = ['xlsx', 'csv', 'html', 'markdown', 'junit', 'jsonl', 'baseline'];

function ExportMenu({ run }: { run: Run }): ReactNode {
  const t = useText();
  const save = useMutation({
    mutationFn: (format: ReportFormat) =>
      saveFile(
        api.GET('/api/runs/{id}/export', { params: { path: { id: run.id }, query: { format } }, parseAs: 'blob' }),
      ),
    onError: showFailure,
  });
  return (
    <Menu>
      <Menu.Target>
        <Button variant="default" loading={save.isPending} rightSection={<IconChevronDown size={14} />}>
          {t('export')}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {FORMATS.map((format) => (
          <Menu.Item key={format} disabled={format === 'baseline' && isActive(run)} onClick={() => save.mutate(format)}>
            {t(`export.${format}`)}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

export function RunActions({ run }: { run: Run }): ReactNode {
  const t = useText();
  const confirm = useConfirm();
  const canWrite = useCan('querier');
  const [Dialog, setDialog] = useState<typeof PinDialog>();
  const open = (dialog: typeof PinDialog) => () => setDialog(() => dialog);

  const params = { path: { id: run.id } };
  const step = useAction((name: 'pause' | 'cancel' | 'retry') => api.POST(`/api/runs/{id}/${name}`, { params }));
  const archive = useAction(() => api.POST('/api/runs/{id}/archive', { params }), { done: t('archived') });
  const restore = useAction(() => api.POST('/api/runs/{id}/restore', { params }), { done: t('restored') });

  const isCompleted = run.status === 'completed';
  const hasEnded = isCompleted || run.status === 'cancelled';
  const errors = run.counts.errored + run.counts.unscored;
  const afterAsking = (title: string, onConfirm: () => void) => () =>
    confirm({ title, body: t('cancelLead'), confirm: t('cancel'), cancel: t('keepRunning'), danger: true, onConfirm });

  const button = (label: string, Mark: Icon, onClick: () => void, variant = 'default'): ReactNode => (
    <RoleButton needs="querier" variant={variant} leftSection={<Mark size={16} />} onClick={onClick}>
      {label}
    </RoleButton>
  );
  const item = (label: string, Mark: Icon, onClick: () => void): ReactNode => (
    <Menu.Item disabled={!canWrite} leftSection={<Mark size={16} />} onClick={onClick}>
      {label}
    </Menu.Item>
  );
  return (
    <>
      {isActive(run) && button(t('pause'), IconPlayerPause, () => step.mutate('pause'))}
      {!isActive(run) && !hasEnded && button(t('resume'), IconPlayerPlay, open(ResumeDialog), 'filled')}
      {!hasEnded &&
        button(
          t('cancel'),
          IconBan,
          afterAsking(t('cancelTitle'), () => step.mutate('cancel')),
        )}
      {isCompleted && errors > 0 && button(t('retry', { count: errors }), IconRefresh, () => step.mutate('retry'))}
      {isCompleted && !run.isBaseline && button(t('pin'), IconPin, open(PinDialog))}
      <ExportMenu run={run} />
      <Menu>
        <Menu.Target>
          <ActionIcon variant="default" size={36} aria-label={t('more')}>
            <IconDots size={18} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {hasEnded && item(t('rejudge'), IconGavel, open(RejudgeDialog))}
          {isActive(run) && item(t('limits'), IconAdjustmentsHorizontal, open(ResumeDialog))}
          {run.isArchived
            ? item(t('restore'), IconArchiveOff, () => restore.mutate())
            : item(
                t('archive'),
                IconArchive,
                hasEnded ? () => archive.mutate() : afterAsking(t('archiveTitle'), () => archive.mutate()),
              )}
          {run.temporalUrl && (
            <Menu.Item
              component="a"
              href={run.temporalUrl}
              target="_blank"
              rel="noreferrer"
              leftSection={<IconExternalLink size={16} />}
            >
              {t('temporal')}
            </Menu.Item>
          )}
        </Menu.Dropdown>
      </Menu>
      {Dialog && <Dialog run={run} onClose={() => setDialog(undefined)} />}
    </>
  );
}
