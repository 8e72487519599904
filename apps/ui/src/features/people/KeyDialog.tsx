import { Group, Radio, Select, TextInput } from '@mantine/core';
import { KeyScope, NewKey, type CreatedKey } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { api, read, useAction, useCan } from '../../shared';
import { FormDialog, useEditor } from '../../shared/form';
import { RoleField } from './RoleField';
import { useText } from './texts';

const NO_EXPIRY = 'never';
const DAYS = [30, 90, 365];

export function KeyDialog({
  onCreated,
  onClose,
}: {
  onCreated: (key: CreatedKey) => void;
  onClose: () => void;
}): ReactNode {
  const t = useText();
  const editor = useEditor({
    name: '',
    role: useCan('querier') ? 'querier' : 'viewer',
    scope: 'user',
    days: NO_EXPIRY,
  });
  const create = useAction((body: NewKey) => read(api.POST('/api/keys', { body })), {
    inlineError: true,
    onSuccess: (key) => {
      onCreated(key);
      onClose();
    },
  });
  const isAdmin = useCan('admin');
  return (
    <FormDialog
      title={t('createKey')}
      submit={t('createKey')}
      isDirty={editor.isDirty}
      action={create}
      onClose={onClose}
      onSubmit={() => {
        const { days, ...fields } = editor.values;
        const body = editor.parse(NewKey, { ...fields, expiresInDays: days === NO_EXPIRY ? undefined : Number(days) });
        if (body) create.mutate(body);
      }}
    >
      <TextInput
        label={t('name')}
        description={t('keyNameLead')}
        required
        data-autofocus
        autoComplete="off"
        {...editor.field('name')}
      />
      {isAdmin && (
        <Radio.Group label={t('belongsTo')} {...editor.field('scope')}>
          <Group mt={6}>
            {KeyScope.options.map((scope) => (
              <Radio key={scope} value={scope} label={t(`scope.${scope}`)} />
            ))}
          </Group>
        </Radio.Group>
      )}
      <RoleField {...editor.field('role')} />
      <Select
        label={t('expires')}
        allowDeselect={false}
        data={[
          { value: NO_EXPIRY, label: t('never') },
          ...DAYS.map((days) => ({ value: String(days), label: t('inDays', { days }) })),
        ]}
        {...editor.field('days')}
      />
    </FormDialog>
  );
}
