import { ActionIcon, Button, Checkbox, Group, Menu, Stack, Text, Textarea } from '@mantine/core';
import { ToolName, type Check } from '@pxchat/contracts';
import { IconPlus, IconTrash } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Section } from '../../../shared';
import { JsonField, NumberField, type Editor } from '../../../shared/form';
import { TagsField } from '../TagsField';
import { useFieldName, useText } from '../texts';
import type { CaseValues } from './values';

const BLANK_CHECKS: Check[] = [
  { type: 'contains', value: '' },
  { type: 'not-contains', value: '' },
  { type: 'equals', value: '' },
  { type: 'regex', value: '' },
  { type: 'json-schema', schema: { type: 'object' } },
  { type: 'tools-called', tools: [] },
  { type: 'tools-forbidden', tools: [] },
  { type: 'max-latency', ms: 10_000 },
  { type: 'max-cost', usd: 0.05 },
];

export function ChecksSection({ editor }: { editor: Editor<CaseValues> }): ReactNode {
  const t = useText();
  const name = useFieldName();
  const { checks } = editor.values;
  const add = !editor.readOnly && (
    <Menu>
      <Menu.Target>
        <Button variant="default" size="xs" leftSection={<IconPlus size={14} />}>
          {t('addCheck')}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {BLANK_CHECKS.map((check) => (
          <Menu.Item key={check.type} onClick={() => editor.set({ checks: [...checks, check] })}>
            {t(`check.${check.type}`)}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
  return (
    <Section title={name('checks')} description={t('checksHint')} actions={add}>
      <Stack>
        {checks.length === 0 && (
          <Text size="sm" c="dimmed">
            {t('noChecks')}
          </Text>
        )}
        {checks.map(({ type }, index) => (
          <Group key={index} align="flex-start" gap="xs" wrap="nowrap">
            <Stack gap={8} flex={1} miw={0}>
              <CheckInputs editor={editor} type={type} path={`checks.${index}`} />
            </Stack>
            {!editor.readOnly && (
              <ActionIcon
                variant="subtle"
                color="gray"
                mt={30}
                aria-label={t('removeCheck', { number: index + 1 })}
                onClick={() => editor.set({ checks: checks.toSpliced(index, 1) })}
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

interface CheckInputsProps {
  editor: Editor<CaseValues>;
  type: Check['type'];
  path: string;
}

function CheckInputs({ editor, type, path }: CheckInputsProps): ReactNode {
  const t = useText();
  const label = t(`check.${type}`);
  switch (type) {
    case 'json-schema':
      return <JsonField label={label} {...editor.field(`${path}.schema`)} />;
    case 'max-latency':
      return <NumberField label={label} unit={t('milliseconds')} maw={220} {...editor.field(`${path}.ms`)} />;
    case 'max-cost':
      return <NumberField label={label} unit="USD" maw={220} {...editor.field(`${path}.usd`)} />;
    case 'tools-called':
    case 'tools-forbidden':
      return (
        <>
          <TagsField label={label} data={ToolName.options} allowDuplicates {...editor.field(`${path}.tools`)} />
          {type === 'tools-called' && <Checkbox size="xs" label={t('inOrder')} {...editor.flag(`${path}.inOrder`)} />}
        </>
      );
    default:
      return (
        <>
          <Textarea label={label} autosize maxRows={8} {...editor.field(`${path}.value`)} />
          <Checkbox size="xs" label={t('ignoreCase')} {...editor.flag(`${path}.ignoreCase`)} />
        </>
      );
  }
}
