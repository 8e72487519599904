import { Textarea, TextInput } from '@mantine/core';
import { NewSignal, type Signal } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { api, read, useAction, useCommonText } from '../../shared';
import { FormDialog, useEditor } from '../../shared/form';
import { useText } from './texts';

/** Without a signal it adds one. */
export function SignalDialog({ signal, onClose }: { signal?: Signal; onClose: () => void }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const editor = useEditor({ name: signal?.name ?? '', description: signal?.description ?? '' });
  const save = useAction(
    ({ name, description }: NewSignal) =>
      signal
        ? read(api.PATCH('/api/signals/{name}', { params: { path: { name } }, body: { description } }))
        : read(api.POST('/api/signals', { body: { name, description } })),
    { inlineError: true, done: signal ? common('saved') : t('added'), onSuccess: onClose },
  );
  const submit = (): void => {
    const body = editor.parse(NewSignal);
    if (body) save.mutate(body);
  };
  return (
    <FormDialog
      title={signal ? t('edit', { name: signal.name }) : t('add')}
      size="lg"
      isDirty={editor.isDirty}
      action={save}
      onSubmit={submit}
      onClose={onClose}
    >
      {!signal && <TextInput label={t('name')} description={t('nameHint')} data-autofocus {...editor.field('name')} />}
      <Textarea
        label={t('description')}
        description={t('descriptionHint')}
        autosize
        minRows={3}
        {...editor.field('description')}
      />
    </FormDialog>
  );
}
