import { ActionIcon, Box, Button, Group, Stack } from '@mantine/core';
import { LIMITS, type VariantChoice } from '@pxchat/contracts';
import { IconPlus, IconTrash } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Section, SeriesKey } from '../../shared';
import { NumberField, type Editor } from '../../shared/form';
import { useChoices } from './choices';
import { DefaultSelect } from './DefaultSelect';
import type { Settings } from './settings';
import { useText } from './texts';

export function VariantsSection({ editor }: { editor: Editor<Settings> }): ReactNode {
  const t = useText();
  const { variants } = editor.values;
  const add = variants.length < LIMITS.variants && (
    <Button
      variant="default"
      size="xs"
      leftSection={<IconPlus size={14} />}
      onClick={() => editor.set({ variants: [...variants, { ...variants.at(-1) }] })}
    >
      {t('addVariant')}
    </Button>
  );
  return (
    <Section title={t('agents')} description={t('agentsLead')} actions={add}>
      <Stack>
        {variants.map((variant, index) => (
          <Group
            key={index}
            role="group"
            aria-label={t('variantNumber', { number: index + 1 })}
            gap="xs"
            align="flex-start"
            wrap="nowrap"
          >
            {variants.length > 1 && (
              <Box mt={34}>
                <SeriesKey index={index} />
              </Box>
            )}
            <VariantInputs editor={editor} variant={variant} index={index} />
            {variants.length > 1 && (
              <ActionIcon
                variant="subtle"
                color="gray"
                mt={30}
                aria-label={t('removeVariant', { number: index + 1 })}
                onClick={() => editor.set({ variants: variants.toSpliced(index, 1) })}
              >
                <IconTrash size={16} />
              </ActionIcon>
            )}
          </Group>
        ))}
      </Stack>
    </Section>
  );
}

interface VariantInputsProps {
  editor: Editor<Settings>;
  variant: VariantChoice;
  index: number;
}

function VariantInputs({ editor, variant, index }: VariantInputsProps): ReactNode {
  const t = useText();
  const { agents, models, agentOf, defaultModel } = useChoices();
  const agent = agentOf(variant);
  const path = `variants.${index}`;
  const isExternal = agent !== undefined && agent.kind !== 'pi';
  const branches = agent?.branches.map(({ name }) => name) ?? [];
  // A branch and a version belong to one agent, and an external agent takes no model.
  const setAgent = (name: string | undefined): void => {
    const model = agentOf({ agent: name })?.kind === 'pi' ? variant.model : undefined;
    editor.set({ variants: editor.values.variants.with(index, { agent: name, model }) });
  };
  return (
    <Group gap="sm" align="flex-start" flex={1}>
      <DefaultSelect
        label={t('agent')}
        flex="3 1 180px"
        names={agents.map(({ name }) => name)}
        fallback={agentOf({})?.name}
        value={variant.agent ?? null}
        onChange={(name) => setAgent(name ?? undefined)}
      />
      {(branches.length > 0 || variant.branch) && (
        <DefaultSelect
          label={t('branch')}
          flex="2 1 130px"
          names={branches}
          placeholder={t('mainLine')}
          {...editor.choice(`${path}.branch`)}
        />
      )}
      <DefaultSelect
        label={t('model')}
        flex="3 1 160px"
        names={models}
        fallback={agent?.model ?? defaultModel('chat')}
        {...(isExternal && { disabled: !variant.model, placeholder: t('ownModel') })}
        {...editor.choice(`${path}.model`)}
      />
      <NumberField
        label={t('version')}
        placeholder={t('latest')}
        flex="0 1 88px"
        {...editor.optional(`${path}.version`)}
      />
    </Group>
  );
}
