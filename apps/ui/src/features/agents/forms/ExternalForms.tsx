import { SimpleGrid, Stack, TextInput } from '@mantine/core';
import type { Setup } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { Section, useCan } from '../../../shared';
import { JsonField, NumberField, type Editor } from '../../../shared/form';
import { useText } from './texts';

const OPTIONAL_PATHS = ['passages', 'toolCalls', 'signals', 'usage'] as const;
const SLOTS = '"{{prompt}}", "{{messages}}", "{{conversation}}", "{{conversationId}}"';
const VARIABLE = '${BOT_API_KEY}';

export function HttpForm({ editor }: { editor: Editor<Setup> }): ReactNode {
  const t = useText();
  const readOnly = !useCan('admin');
  return (
    <>
      <Section title={t('request')} description={readOnly && t('adminsOnly')}>
        <Stack>
          <TextInput label={t('url')} description={t('urlHint')} readOnly={readOnly} {...editor.field('http.url')} />
          <JsonField
            label={t('headers')}
            description={t('headersHint', { variable: VARIABLE })}
            readOnly={readOnly}
            {...editor.optional('http.headers')}
          />
          <JsonField
            label={t('body')}
            description={t('bodyHint', { slots: SLOTS })}
            {...editor.optional('http.body')}
          />
          <NumberField label={t('timeout')} unit={t('milliseconds')} maw={240} {...editor.field('timeoutMs')} />
        </Stack>
      </Section>
      <Section title={t('reply')} description={t('replyLead')}>
        <Stack>
          <TextInput label={t('path.answer')} {...editor.field('http.answer')} />
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            {OPTIONAL_PATHS.map((part) => (
              <TextInput key={part} label={t(`path.${part}`)} {...editor.optional(`http.${part}`)} />
            ))}
          </SimpleGrid>
        </Stack>
      </Section>
    </>
  );
}

export function OpenAiForm({ editor }: { editor: Editor<Setup> }): ReactNode {
  const t = useText();
  const readOnly = !useCan('admin');
  return (
    <Section title={t('service')} description={readOnly && t('adminsOnly')}>
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <TextInput label={t('baseUrl')} readOnly={readOnly} {...editor.field('openai.baseUrl')} />
        <TextInput label={t('modelId')} {...editor.field('openai.model')} />
        <TextInput
          label={t('keyVariable')}
          description={t('keyVariableHint')}
          readOnly={readOnly}
          {...editor.optional('openai.apiKeyEnv')}
        />
        <NumberField label={t('timeout')} unit={t('milliseconds')} {...editor.field('timeoutMs')} />
      </SimpleGrid>
    </Section>
  );
}
