import { Autocomplete, Group, Select, SimpleGrid } from '@mantine/core';
import { Stack, Switch, Text, Textarea, TextInput } from '@mantine/core';
import { WorkflowStatus } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { Section, useCommonText } from '../../../shared';
import { type Editor, FormColumns, JsonField, More, NumberField, Segments } from '../../../shared/form';
import { SHOWN_OPTIONS } from '../CaseFilters';
import { useFacets } from '../queries';
import { TagsField } from '../TagsField';
import { useFieldName, useText } from '../texts';
import { ChecksSection } from './ChecksSection';
import { Conversation } from './Conversation';
import { useAnswerLanguages } from './options';
import { SignalsSection } from './SignalsSection';
import type { CaseValues } from './values';

const VERSIONS = ['promptJa', 'promptEn', 'expectedJa', 'expectedEn'] as const;
const GROWING = { autosize: true, minRows: 2, maxRows: 16 };

interface CaseFormProps {
  slug: string;
  editor: Editor<CaseValues>;
}

/** Every field of a case. */
export function CaseForm({ slug, editor }: CaseFormProps): ReactNode {
  const t = useText();
  const name = useFieldName();
  const { scenarioKey, caseKey } = editor.saved;
  const aside = (
    <>
      <Organisation slug={slug} editor={editor} />
      <Origin slug={slug} editor={editor} />
    </>
  );
  return (
    <FormColumns aside={aside}>
      {scenarioKey && <Conversation slug={slug} scenarioKey={scenarioKey} current={caseKey} />}
      <Section title={t('content')}>
        <Stack>
          <Textarea label={name('prompt')} description={t('promptHint')} {...GROWING} {...editor.field('prompt')} />
          <Textarea
            label={name('expected')}
            description={t('expectedHint')}
            {...GROWING}
            {...editor.nullable('expected')}
          />
          <Textarea label={name('notes')} description={t('notesHint')} {...GROWING} {...editor.nullable('notes')} />
          <More label={t('versions')} isOpen={VERSIONS.some((field) => editor.saved[field])}>
            <Text size="xs" c="dimmed">
              {t('versionsHint')}
            </Text>
            <SimpleGrid cols={{ base: 1, sm: 2 }}>
              {VERSIONS.map((field) => (
                <Textarea key={field} label={name(field)} {...GROWING} {...editor.nullable(field)} />
              ))}
            </SimpleGrid>
          </More>
        </Stack>
      </Section>
      <ChecksSection editor={editor} />
      <SignalsSection editor={editor} />
    </FormColumns>
  );
}

function Organisation({ slug, editor }: CaseFormProps): ReactNode {
  const t = useText();
  const name = useFieldName();
  const common = useCommonText();
  const facets = useFacets(slug);
  const languages = useAnswerLanguages();
  const { workflowStatus, scenarioKey, scenarioTurn, answerLanguage } = editor.values;
  const types = scenarioKey ? (['scenario_turn'] as const) : (['golden', 'exploratory'] as const);
  // The type and the turn number follow from being in a scenario.
  const setScenario = (key: string): void =>
    editor.set(
      key
        ? { scenarioKey: key, scenarioTurn, caseType: 'scenario_turn' }
        : { scenarioKey: null, scenarioTurn: null, caseType: 'golden' },
    );
  return (
    <Section title={t('organise')}>
      <Stack>
        <Segments
          label={name('workflowStatus')}
          description={t(`status.${workflowStatus}`)}
          data={WorkflowStatus.options.map((value) => ({ value, label: common(`workflow.${value}`) }))}
          {...editor.field('workflowStatus')}
        />
        <Switch
          label={name('isReleaseCritical')}
          description={t('criticalHint')}
          {...editor.flag('isReleaseCritical')}
        />
        <TextInput label={name('caseKey')} placeholder={t('keyPlaceholder')} {...editor.optional('caseKey')} />
        <TagsField label={name('tags')} data={facets('tags')} {...editor.field('tags')} />
        <Select
          label={name('caseType')}
          allowDeselect={false}
          data={types.map((value) => ({ value, label: common(`caseType.${value}`) }))}
          {...editor.field('caseType')}
        />
        <Select
          label={name('answerLanguage')}
          allowDeselect={false}
          readOnly={editor.readOnly}
          data={languages}
          value={answerLanguage ?? 'same'}
          onChange={(value) => editor.set({ answerLanguage: value === 'same' ? null : value })}
        />

        <Group align="flex-start" gap="sm" wrap="nowrap">
          <TextInput
            label={name('scenarioKey')}
            description={t('scenarioHint')}
            flex={1}
            {...editor.nullable('scenarioKey')}
            onChange={(event) => setScenario(event.currentTarget.value)}
          />
          {scenarioKey && (
            <NumberField
              label={name('scenarioTurn')}
              placeholder={editor.saved.prompt ? undefined : t('turnPlaceholder')}
              w={104}
              {...editor.nullable('scenarioTurn')}
            />
          )}
        </Group>
      </Stack>
    </Section>
  );
}

function Origin({ slug, editor }: CaseFormProps): ReactNode {
  const t = useText();
  const name = useFieldName();
  const facets = useFacets(slug);
  const suggesting = (field: 'source' | 'sourceStatus'): ReactNode => (
    <Autocomplete label={name(field)} data={facets(field)} limit={SHOWN_OPTIONS} {...editor.nullable(field)} />
  );
  return (
    <Section title={t('origin')} description={t('originHint')}>
      <Stack>
        {suggesting('source')}
        <Group grow align="flex-start" gap="sm">
          <TextInput label={name('sourceCaseId')} {...editor.nullable('sourceCaseId')} />
          {suggesting('sourceStatus')}
        </Group>
        <More label={name('metadata')} isOpen={Object.keys(editor.saved.metadata).length > 0}>
          <JsonField aria-label={name('metadata')} {...editor.field('metadata')} />
        </More>
      </Stack>
    </Section>
  );
}
