import { TextInput } from '@mantine/core';
import { NewPreset, type Preset, type RunSettings } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { SettingsSummary, useAction } from '../../shared';
import { FormDialog, useEditor } from '../../shared/form';
import { createPreset } from './settings';
import { useText } from './texts';

interface SavePresetDialogProps {
  slug: string;
  settings: RunSettings;
  onSaved: (preset: Preset) => void;
  onClose: () => void;
}

export function SavePresetDialog({ slug, settings, onSaved, onClose }: SavePresetDialogProps): ReactNode {
  const t = useText();
  const editor = useEditor({ name: '' });
  const save = useAction(({ name }: NewPreset) => createPreset(slug, name, settings), {
    done: t('presetSaved'),
    inlineError: true,
    onSuccess: (preset) => {
      onSaved(preset);
      onClose();
    },
  });
  return (
    <FormDialog
      title={t('saveAsPreset')}
      isDirty={editor.isDirty}
      action={save}
      allowsNavigation
      onClose={onClose}
      onSubmit={() => editor.submit(NewPreset, save.mutate)}
    >
      <TextInput label={t('presetName')} description={t('presetHint')} data-autofocus {...editor.field('name')} />
      <SettingsSummary settings={settings} />
    </FormDialog>
  );
}
