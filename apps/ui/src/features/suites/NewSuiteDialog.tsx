import { Textarea, TextInput } from '@mantine/core';
import { Name, NewSuite } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { api, read, suitePath, useAction } from '../../shared';
import { FormDialog, useEditor } from '../../shared/form';
import { slugOf } from './slug';
import { useText } from './texts';

export function NewSuiteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  const editor = useEditor<NewSuite>({ name: '', slug: '', description: null });
  const { name = '', slug } = editor.values;
  const create = useAction((body: NewSuite) => read(api.POST('/api/suites', { body })), {
    inlineError: true,
    onSuccess: (suite) => void navigate(suitePath(suite.slug, 'cases')),
  });
  return (
    <FormDialog
      title={t('newSuite')}
      submit={t('create')}
      isDirty={editor.isDirty}
      action={create}
      allowsNavigation
      onClose={onClose}
      onSubmit={() => editor.submit(NewSuite.extend({ name: Name }), create.mutate)}
    >
      <TextInput
        label={t('name')}
        data-autofocus
        {...editor.field('name')}
        onChange={({ currentTarget: { value } }) =>
          editor.set({ name: value, slug: slug === slugOf(name) ? slugOf(value) : slug })
        }
      />
      <TextInput label={t('slug')} description={t('slugHint')} {...editor.field('slug')} />
      <Textarea label={t('description')} autosize minRows={2} {...editor.nullable('description')} />
    </FormDialog>
  );
}
