import { Alert, Checkbox, Group } from '@mantine/core';
import { ModelRole, NewModel, type ConnectionTest, type ModelProfile } from '@pxchat/contracts';
import { IconAlertCircle } from '@tabler/icons-react';
import { xor } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import { api, read, useAction, useModels, useSay } from '../../shared';
import { FormDialog, useEditor } from '../../shared/form';
import { AdvancedFields, ConnectionFields, PriceFields } from './ModelFields';
import { setDefault, testModel } from './requests';
import { useText } from './texts';
import { blankValues, keepsKey, requestOf, valuesOf } from './values';

interface ModelDialogProps {
  /** Left out to connect a new model. */
  profile?: ModelProfile;
  allowsNavigation?: boolean;
  onClose: () => void;
}

/** Saves a profile and tests it. If the test fails it stays open on the saved profile, to be corrected. */
export function ModelDialog({ profile: opened, allowsNavigation, onClose }: ModelDialogProps): ReactNode {
  const t = useText();
  const say = useSay();
  const { data: profiles = [] } = useModels();
  const [profile, setProfile] = useState(opened);
  const editor = useEditor(opened ? valuesOf(opened) : blankValues(profiles));

  const save = useAction(
    async ({ name, ...body }: NewModel): Promise<ConnectionTest> => {
      const { roles } = editor.values;
      const saved = await (profile
        ? read(api.PATCH('/api/models/{name}', { params: { path: { name } }, body }))
        : read(api.POST('/api/models', { body: { name, ...body } })));
      setProfile(saved);
      for (const role of xor(saved.defaultFor, roles)) await setDefault(role, roles.includes(role) ? name : null);
      editor.reset({ ...valuesOf(saved), roles });
      return testModel(name);
    },
    { done: ({ ok }) => (ok ? t('connected') : undefined), inlineError: true, onSuccess: ({ ok }) => ok && onClose() },
  );
  const submit = (): void => {
    const request = editor.parse(NewModel, requestOf(editor.values, profile));
    if (request) save.mutate(request);
  };
  return (
    <FormDialog
      title={profile?.name ?? t('connect')}
      size={680}
      submit={t('saveAndTest')}
      isDirty={editor.isDirty}
      action={save}
      allowsNavigation={allowsNavigation}
      onSubmit={submit}
      onClose={onClose}
    >
      <ConnectionFields
        editor={editor}
        isNew={!profile}
        storedKey={keepsKey(profile, editor.values) ? 'kept' : profile?.hasStoredKey ? 'forgotten' : undefined}
      />
      <PriceFields editor={editor} />
      <Checkbox.Group label={t('useFor')} {...editor.field('roles')}>
        <Group gap="8px 24px" mt={4}>
          {ModelRole.options.map((role) => (
            <Checkbox key={role} value={role} label={t(`role.${role}`)} />
          ))}
        </Group>
      </Checkbox.Group>
      <AdvancedFields editor={editor} />
      {save.data?.ok === false && (
        <Alert color="red" icon={<IconAlertCircle />} title={t('savedButFailed')}>
          {say(save.data.message)}
        </Alert>
      )}
    </FormDialog>
  );
}
