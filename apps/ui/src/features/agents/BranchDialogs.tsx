import { Checkbox, Text, TextInput } from '@mantine/core';
import { NewBranch, type Agent } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { api, read, useAction } from '../../shared';
import { FormDialog, useEditor } from '../../shared/form';
import { Changes } from './Changes';
import { agentPath, refreshAgents, type Line } from './queries';
import { useText } from './texts';

export function NewBranchDialog({ agent, onClose }: { agent: Agent; onClose: () => void }): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  const editor = useEditor({ name: '' });
  const create = useAction(
    (body: NewBranch) =>
      read(api.POST('/api/agents/{agent}/branches', { params: { path: { agent: agent.id } }, body })).then(
        refreshAgents,
      ),
    {
      inlineError: true,
      onSuccess: (branch) => {
        onClose();
        void navigate(agentPath(agent, branch));
      },
    },
  );
  const submit = (): void => {
    const body = editor.parse(NewBranch);
    if (body) create.mutate(body);
  };
  return (
    <FormDialog
      title={t('newBranch')}
      submit={t('create')}
      isDirty={false}
      action={create}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextInput
        label={t('branchName')}
        description={t('branchHint', { version: agent.version })}
        data-autofocus
        {...editor.field('name')}
      />
    </FormDialog>
  );
}

export function MergeDialog({ agent, branch, onClose }: Required<Line> & { onClose: () => void }): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  const editor = useEditor({ keepBranch: false });
  const path = { agent: agent.id, branch: branch.id };
  const merge = useAction(
    () => read(api.POST('/api/agents/{agent}/branches/{branch}/merge', { params: { path }, body: editor.values })),
    { inlineError: true, done: t('merged'), onSuccess: () => void navigate(agentPath(agent)) },
  );
  return (
    <FormDialog
      title={t('mergeTitle', { name: branch.name })}
      size="xl"
      submit={t('merge')}
      isDirty={false}
      action={merge}
      onSubmit={() => merge.mutate()}
      onClose={onClose}
    >
      <Text size="sm">
        {t('mergeLead')} {agent.isDefault && <b>{t('mergeChat')}</b>}
      </Text>
      <Changes agentId={agent.id} query={{ from: branch.baseVersion, to: branch.version }} />
      <Checkbox label={t('keepBranch')} {...editor.flag('keepBranch')} />
    </FormDialog>
  );
}
