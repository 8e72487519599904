import { Anchor, Menu } from '@mantine/core';
import type { PromptSetSummary } from '@pxchat/contracts';
import { IconArchive, IconPlayerPlay } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link, useParams } from 'react-router';
import {
  api,
  Loaded,
  Page,
  read,
  RoleButton,
  StateBadge,
  suitePath,
  useAction,
  useAgents,
  useCan,
  useCommonText,
  useConfirm,
} from '../../shared';
import { RowMenu } from '../../shared/form';
import { agentPath } from '../agents/queries';
import { Prompts } from './Prompts';
import { RunDialog } from './RunDialog';
import { RenameDialog } from './SetDialogs';
import { SetRuns } from './SetRuns';
import { useText } from './texts';

function SetView({ set }: { set: PromptSetSummary }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const confirm = useConfirm();
  const canEdit = useCan('querier');
  const agent = useAgents().data?.find(({ id }) => id === set.model_id);
  const [dialog, setDialog] = useState<'run' | 'rename'>();
  const close = (): void => setDialog(undefined);
  const params = { path: { promptSetId: set.id } };
  const archive = useAction(() => read(api.DELETE('/api/v1/ai/eval/prompt-sets/{promptSetId}', { params })));
  const restore = useAction(() => read(api.POST('/api/v1/ai/eval/prompt-sets/{promptSetId}/unarchive', { params })));
  const askToArchive = (): void =>
    confirm({ title: t('archiveTitle'), body: t('archiveLead'), confirm: t('archive'), onConfirm: archive.mutate });

  const actions = (
    <>
      {set.is_archived ? (
        <RoleButton needs="querier" loading={restore.isPending} onClick={() => restore.mutate()}>
          {t('restore')}
        </RoleButton>
      ) : (
        <RoleButton
          needs="querier"
          disabled={set.prompt_count === 0}
          leftSection={<IconPlayerPlay size={16} />}
          onClick={() => setDialog('run')}
        >
          {t('run')}
        </RoleButton>
      )}
      <RowMenu isInHeader name={set.name}>
        {canEdit && <Menu.Item onClick={() => setDialog('rename')}>{t('rename')}</Menu.Item>}
        <Menu.Item component={Link} to={suitePath(set.suite, 'cases')}>
          {t('asSuite')}
        </Menu.Item>
        {canEdit && !set.is_archived && <Menu.Item onClick={askToArchive}>{t('archive')}</Menu.Item>}
      </RowMenu>
    </>
  );
  const description = (
    <>
      {set.description && <div>{set.description}</div>}
      {t('agent')}:{' '}
      {agent && (
        <Anchor component={Link} to={agentPath(agent)} inherit underline="always">
          {agent.name}
        </Anchor>
      )}
      {' · '}
      {t('promptCount', { count: set.prompt_count })}
    </>
  );
  return (
    <Page
      title={set.name}
      parents={[{ label: t('title'), to: '/evals/prompt-sets' }]}
      badges={
        set.is_archived && <StateBadge look={{ color: 'gray', icon: IconArchive }}>{common('archived')}</StateBadge>
      }
      description={description}
      actions={actions}
    >
      <SetRuns suite={set.suite} />
      <Prompts set={set} />
      {dialog === 'run' && agent && <RunDialog set={set} agent={agent} onClose={close} />}
      {dialog === 'rename' && <RenameDialog set={set} onClose={close} />}
    </Page>
  );
}

export function SetPage(): ReactNode {
  const { setId: id = '' } = useParams();
  const set = useQuery({
    queryKey: ['prompt-sets', id],
    queryFn: () => read(api.GET('/api/prompt-sets/{id}', { params: { path: { id } } })),
  });
  return <Loaded query={set}>{(loaded) => <SetView set={loaded} />}</Loaded>;
}
