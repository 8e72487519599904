import { Checkbox, Group, Select, SimpleGrid, TextInput } from '@mantine/core';
import { Language, NewWebhook, WebhookEvent, type CreatedWebhook } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { api, read, useAction, useCommonText, useLanguage, useSuites } from '../../shared';
import { FormDialog, useEditor } from '../../shared/form';
import { useText } from './texts';

const EXAMPLE_URL = 'https://hooks.slack.com/services/…';

interface WebhookDialogProps {
  onCreated: (webhook: CreatedWebhook) => void;
  onClose: () => void;
}

export function WebhookDialog({ onCreated, onClose }: WebhookDialogProps): ReactNode {
  const t = useText();
  const common = useCommonText();
  const { data: suites = [] } = useSuites();
  const editor = useEditor({ name: '', url: '', events: WebhookEvent.options, language: useLanguage() });
  const create = useAction((body: NewWebhook) => read(api.POST('/api/webhooks', { body })), {
    inlineError: true,
    onSuccess: (webhook) => {
      onCreated(webhook);
      onClose();
    },
  });
  return (
    <FormDialog
      title={t('add')}
      size="lg"
      isDirty={editor.isDirty}
      action={create}
      onClose={onClose}
      onSubmit={() => editor.submit(NewWebhook, create.mutate)}
    >
      <TextInput label={t('name')} data-autofocus {...editor.field('name')} />
      <TextInput
        label={t('url')}
        description={t('urlHint')}
        placeholder={EXAMPLE_URL}
        autoComplete="off"
        {...editor.field('url')}
      />
      <Checkbox.Group label={t('events')} {...editor.field('events')}>
        <Group gap="8px 24px" mt={4}>
          {WebhookEvent.options.map((event) => (
            <Checkbox key={event} value={event} label={t(`event.${event}`)} />
          ))}
        </Group>
      </Checkbox.Group>
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <Select
          label={common('suite')}
          placeholder={t('everySuite')}
          data={suites.map(({ slug, name }) => ({ value: slug, label: name }))}
          clearable
          {...editor.choice('suite')}
        />
        <Select
          label={t('language')}
          allowDeselect={false}
          data={Language.options.map((value) => ({ value, label: common(`lang.${value}`) }))}
          {...editor.field('language')}
        />
      </SimpleGrid>
    </FormDialog>
  );
}
