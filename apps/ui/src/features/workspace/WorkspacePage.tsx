import { Box, SimpleGrid, Stack, Switch } from '@mantine/core';
import { WorkspaceSettings } from '@pxchat/contracts';
import { useQuery } from '@tanstack/react-query';
import { pickBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import { api, Loaded, Page, read, Section, useAction, useCan, useCommonText } from '../../shared';
import { useConfirm, useUnsavedGuard } from '../../shared';
import { Form, NumberField, SaveBar, useEditor } from '../../shared/form';
import { useText } from './texts';

const HALVES = { base: 1, sm: 2 };

export function WorkspacePage(): ReactNode {
  const t = useText();
  const settings = useQuery({ queryKey: ['workspace-form'], queryFn: () => read(api.GET('/api/settings')), gcTime: 0 });
  return (
    <Page title={t('title')} description={t('lead')}>
      <Box maw={860}>
        <Loaded query={settings}>{(loaded) => <SettingsForm settings={loaded} />}</Loaded>
      </Box>
    </Page>
  );
}

function SettingsForm({ settings }: { settings: WorkspaceSettings }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const confirm = useConfirm();
  const editor = useEditor(settings, { readOnly: !useCan('admin') });
  const { saved } = editor;
  useUnsavedGuard(editor.isDirty);
  const save = useAction(
    // Only what was changed here is sent, so that it does not undo another admin's pause.
    (values: WorkspaceSettings) =>
      read(api.PATCH('/api/settings', { body: pickBy(values, (value, key) => value !== saved[key]) })),
    { done: common('saved'), inlineError: true, onSuccess: (stored) => editor.reset(stored) },
  );
  const submit = (values: WorkspaceSettings): void => {
    const days = values.retentionDays ?? Infinity;
    const onConfirm = (): void => save.mutate(values);
    if (days >= (saved.retentionDays ?? Infinity)) return onConfirm();
    confirm({
      title: t('eraseTitle', { count: days }),
      body: t('eraseLead'),
      confirm: t('erase'),
      danger: true,
      onConfirm,
    });
  };
  return (
    <Form onSubmit={() => editor.submit(WorkspaceSettings, submit)}>
      <Section title={t('runs')}>
        <Stack>
          <Switch label={t('evalsPaused')} description={t('evalsPausedHint')} {...editor.flag('evalsPaused')} />
          <SimpleGrid cols={HALVES}>
            <NumberField
              label={t('activeRunsPerUser')}
              description={t('activeRunsHint')}
              {...editor.field('activeRunsPerUser')}
            />
          </SimpleGrid>
        </Stack>
      </Section>
      <Section title={t('storage')}>
        <SimpleGrid cols={HALVES}>
          <NumberField label={t('promptsPerSet')} description={t('promptsHint')} {...editor.field('promptsPerSet')} />
          <NumberField
            label={t('retentionDays')}
            description={t('retentionHint')}
            placeholder={t('forEver')}
            unit={t('days')}
            {...editor.nullable('retentionDays')}
          />
        </SimpleGrid>
      </Section>
      {!editor.readOnly && <SaveBar isDirty={editor.isDirty} action={save} />}
    </Form>
  );
}
