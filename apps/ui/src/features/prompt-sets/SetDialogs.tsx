import { Select, SimpleGrid, Textarea, TextInput } from '@mantine/core';
import { NewPromptSet, PromptSetEdit, type Agent, type PromptSetSummary } from '@pxchat/contracts';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { api, read, useAction, useCommonText } from '../../shared';
import { FormDialog, useEditor } from '../../shared/form';
import { usePromptsField } from './PromptsField';
import { useText } from './texts';

export interface SetDialogProps {
  set: PromptSetSummary;
  onClose: () => void;
}

export function setPath(id: string): string {
  return `/evals/prompt-sets/${id}`;
}

/** Empty for a name that is not in Latin letters. */
function slugOf(name: string): string {
  const words = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return /^[ -~]*$/.test(words) ? (words.match(/[a-z\d]+/g)?.join('-') ?? '').replace(/^[\d-]+/, '') : '';
}

export function NewSetDialog({ agents, onClose }: { agents: Agent[]; onClose: () => void }): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  const editor = useEditor({ name: '', slug: '', model_id: agents.find(({ isDefault }) => isDefault)?.id });
  const prompts = usePromptsField({ isRequired: false });
  const [spareSlug] = useState(() => `set-${Date.now().toString(36)}`);
  const slug = editor.values.slug || slugOf(editor.values.name) || spareSlug;
  const create = useAction((body: NewPromptSet) => read(api.POST('/api/v1/ai/eval/prompt-sets', { body })), {
    inlineError: true,
    onSuccess: ({ prompt_set: { id } }) => void navigate(setPath(id)),
  });
  const submit = (): void => {
    const [fields, list] = [editor.parse(NewPromptSet, { ...editor.values, slug }), prompts.parse()];
    if (fields && list) create.mutate({ ...fields, prompts: list });
  };
  return (
    <FormDialog
      title={t('newSet')}
      size="lg"
      submit={t('create')}
      isDirty={editor.isDirty || prompts.isDirty}
      allowsNavigation
      action={create}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextInput label={t('name')} data-autofocus {...editor.field('name')} />
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <Select
          label={t('agent')}
          description={t('agentHint')}
          allowDeselect={false}
          data={agents.map(({ id, name }) => ({ value: id, label: name }))}
          {...editor.field('model_id')}
        />
        <TextInput label={t('slug')} description={t('slugHint')} placeholder={slug} {...editor.field('slug')} />
      </SimpleGrid>
      {prompts.field}
    </FormDialog>
  );
}

export function RenameDialog({ set, onClose }: SetDialogProps): ReactNode {
  const t = useText();
  const common = useCommonText();
  const editor = useEditor({ name: set.name, description: set.description });
  const params = { path: { promptSetId: set.id } };
  const save = useAction(
    (body: PromptSetEdit) => read(api.PATCH('/api/v1/ai/eval/prompt-sets/{promptSetId}', { params, body })),
    { inlineError: true, done: common('saved'), onSuccess: onClose },
  );
  const submit = (): void => {
    const body = editor.parse(PromptSetEdit);
    if (body) save.mutate(body);
  };
  return (
    <FormDialog title={t('rename')} isDirty={editor.isDirty} action={save} onSubmit={submit} onClose={onClose}>
      <TextInput label={t('name')} data-autofocus {...editor.field('name')} />
      <Textarea label={t('description')} rows={3} {...editor.nullable('description')} />
    </FormDialog>
  );
}
