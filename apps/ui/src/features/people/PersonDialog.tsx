import { TextInput } from '@mantine/core';
import { NewPerson, type AddedPerson, type Person } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { api, read, useAction, useIdentity } from '../../shared';
import { FormDialog, useEditor } from '../../shared/form';
import { RoleField } from './RoleField';
import { useText } from './texts';

interface PersonDialogProps {
  /** Left out to add one. */
  person?: Person;
  provider: string | undefined;
  onAdded: (person: AddedPerson) => void;
  onClose: () => void;
}

export function PersonDialog({ person, provider, onAdded, onClose }: PersonDialogProps): ReactNode {
  const t = useText();
  const { name = '', email = null, role = 'viewer' } = person ?? {};
  const editor = useEditor({ name, email, role });
  const save = useAction(
    async (body: NewPerson) => {
      if (!person) return onAdded(await read(api.POST('/api/people', { body })));
      // The role goes along only if it was changed here, so that it cannot undo another admin's change.
      const changes = { ...body, role: body.role === role ? undefined : body.role };
      await api.PATCH('/api/people/{id}', { params: { path: { id: person.id } }, body: changes });
    },
    { inlineError: true, onSuccess: onClose },
  );
  const isSelf = person?.id === useIdentity().userId;
  const whyFixed = person?.isOwner ? t('ownerStays') : isSelf ? t('notYourself') : undefined;
  return (
    <FormDialog
      title={person ? t('editPerson') : t('addPerson')}
      submit={person ? undefined : t('addPerson')}
      isDirty={editor.isDirty}
      action={save}
      onClose={onClose}
      onSubmit={() => {
        const body = editor.parse(NewPerson);
        if (body) save.mutate(body);
      }}
    >
      <TextInput label={t('name')} required data-autofocus autoComplete="off" {...editor.field('name')} />
      <TextInput
        label={t('email')}
        description={provider ? t('emailForProvider', { provider }) : t('emailOptional')}
        type="email"
        autoComplete="off"
        {...editor.nullable('email')}
      />
      <RoleField {...editor.field('role')} description={whyFixed} disabled={Boolean(whyFixed)} />
    </FormDialog>
  );
}
