import { Checkbox, Select, SimpleGrid, Stack, Textarea } from '@mantine/core';
import { ToolName, type PiSetup, type Setup } from '@pxchat/contracts';
import { union, without } from 'es-toolkit';
import type { ReactNode } from 'react';
import { Section, useModels } from '../../../shared';
import { NumberField, type Editor } from '../../../shared/form';
import { SignalTable } from './SignalTable';
import { useText } from './texts';
import { Topics } from './Topics';

export function PiForm({ editor, setup }: { editor: Editor<Setup>; setup: PiSetup }): ReactNode {
  const t = useText();
  const { data: models = [] } = useModels();
  const { tools, signals, topics, model } = setup;
  const { readOnly } = editor;
  /** The first signal or topic switches on its tool, without which it would do nothing. */
  const toolsFor = (tool: ToolName, before: unknown[]): ToolName[] =>
    before.length > 0 ? tools : union(tools, [tool]);
  return (
    <>
      <Section title={t('instructions')}>
        <Stack>
          <Textarea
            label={t('systemPrompt')}
            description={t('systemPromptHint')}
            autosize
            minRows={6}
            maxRows={24}
            {...editor.field('systemPrompt')}
          />
          <SimpleGrid cols={{ base: 1, sm: 3 }}>
            <Select
              label={t('model')}
              placeholder={t('defaultModel')}
              data={union(
                models.map(({ name }) => name),
                model ? [model] : [],
              )}
              clearable
              clearButtonProps={{ 'aria-label': t('defaultModel') }}
              {...editor.nullable('model')}
              value={model}
            />
            <NumberField label={t('maxModelCalls')} {...editor.field('maxModelCalls')} />
            <NumberField label={t('timeout')} unit={t('milliseconds')} {...editor.field('timeoutMs')} />
          </SimpleGrid>
        </Stack>
      </Section>
      <Section title={t('tools')} description={t('toolsLead')}>
        <SimpleGrid cols={{ base: 1, sm: 2, lg: 3 }}>
          {ToolName.options.map((tool) => (
            <Checkbox
              key={tool}
              label={tool}
              description={t(`tool.${tool}`)}
              readOnly={readOnly}
              checked={tools.includes(tool)}
              onChange={({ currentTarget: { checked } }) => {
                if (!readOnly) editor.set({ tools: checked ? [...tools, tool] : without(tools, tool) });
              }}
            />
          ))}
        </SimpleGrid>
      </Section>
      <SignalTable
        chosen={signals}
        onChange={readOnly ? undefined : (next) => editor.set({ signals: next, tools: toolsFor('signal', signals) })}
      />
      <Topics
        topics={topics}
        onChange={readOnly ? undefined : (next) => editor.set({ topics: next, tools: toolsFor('query', topics) })}
      />
    </>
  );
}
