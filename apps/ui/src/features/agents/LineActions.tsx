import { Menu, Text } from '@mantine/core';
import type { Agent } from '@pxchat/contracts';
import { IconGitBranch, IconGitMerge, IconScale } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { api, read, RoleButton, useAction, useCan, useCommonText, useConfirm } from '../../shared';
import { DeleteItem, RowMenu } from '../../shared/form';
import { AbDialog } from './AbDialog';
import { MergeDialog, NewBranchDialog } from './BranchDialogs';
import { agentPath, type Line } from './queries';
import { useText } from './texts';

interface Editing {
  isDirty: boolean;
  /** Lets the next navigation through, unsaved edits or not. */
  release: () => void;
}

export function MainActions({ agent, release }: { agent: Agent } & Pick<Editing, 'release'>): ReactNode {
  const t = useText();
  const common = useCommonText();
  const confirm = useConfirm();
  const navigate = useNavigate();
  const isAdmin = useCan('admin');
  const [isBranching, setBranching] = useState(false);
  const { name } = agent;
  const params = { path: { agent: agent.id } };
  const makeDefault = useAction(() => read(api.POST('/api/agents/{agent}/default', { params })));
  const remove = useAction(async () => {
    await read(api.DELETE('/api/agents/{agent}', { params }));
    release();
    await navigate('/evals/agents');
  });
  return (
    <>
      <RoleButton
        needs="querier"
        variant="default"
        leftSection={<IconGitBranch size={16} />}
        onClick={() => setBranching(true)}
      >
        {t('newBranch')}
      </RoleButton>
      {isAdmin && !agent.isDefault && (
        <RowMenu isInHeader name={name}>
          <Menu.Item
            onClick={() =>
              confirm({
                title: t('makeDefaultTitle', { name }),
                body: t('makeDefaultLead'),
                confirm: t('makeDefault'),
                onConfirm: () => makeDefault.mutate(),
              })
            }
          >
            {t('makeDefault')}
          </Menu.Item>
          <DeleteItem
            question={common('deleteTitle', { name })}
            consequence={t('deleteLead')}
            onDelete={remove.mutate}
          />
        </RowMenu>
      )}
      {isBranching && <NewBranchDialog agent={agent} onClose={() => setBranching(false)} />}
    </>
  );
}

/** A/B and merge take what is saved, so they wait until the edits are. */
export function BranchActions({ agent, branch, isDirty, release }: Required<Line> & Editing): ReactNode {
  const t = useText();
  const common = useCommonText();
  const navigate = useNavigate();
  const canDelete = useCan('querier');
  const [dialog, open] = useState<'ab' | 'merge'>();
  const { name } = branch;
  const remove = useAction(async () => {
    const path = { agent: agent.id, branch: branch.id };
    await read(api.DELETE('/api/agents/{agent}/branches/{branch}', { params: { path } }));
    release();
    await navigate(agentPath(agent));
  });
  return (
    <>
      {isDirty && (
        <Text size="xs" c="dimmed">
          {t('saveFirst')}
        </Text>
      )}
      <RoleButton needs="querier" disabled={isDirty} leftSection={<IconScale size={16} />} onClick={() => open('ab')}>
        {t('ab')}
      </RoleButton>
      <RoleButton
        needs="admin"
        disabled={isDirty}
        variant="default"
        leftSection={<IconGitMerge size={16} />}
        onClick={() => open('merge')}
      >
        {t('merge')}
      </RoleButton>
      {canDelete && (
        <RowMenu isInHeader name={name}>
          <DeleteItem
            question={common('deleteTitle', { name })}
            consequence={t('deleteBranchLead')}
            onDelete={remove.mutate}
          />
        </RowMenu>
      )}
      {dialog === 'ab' && <AbDialog agent={agent} branch={branch} onClose={() => open(undefined)} />}
      {dialog === 'merge' && <MergeDialog agent={agent} branch={branch} onClose={() => open(undefined)} />}
    </>
  );
}
