import { Accordion, ActionIcon, Button, Group, Stack, Text, Textarea } from '@mantine/core';
import { Axis, type Criteria } from '@pxchat/contracts';
import { IconPlus, IconTrash } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Section, useCommonText } from '../../shared';
import type { Editor } from '../../shared/form';
import { Excerpt } from '../cases/marks';
import { useText } from './texts';

const SCORES = [5, 4, 3, 2, 1];

export function AxesSection({ editor }: { editor: Editor<Criteria> }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const { axes } = editor.values;
  return (
    <Section title={t('axes')} description={t('axesLead')} flush>
      <Accordion multiple keepMounted={false} mb={-1}>
        {Axis.options.map((axis) => (
          <Accordion.Item key={axis} value={axis}>
            <Accordion.Control fz="sm">
              <Text span inherit fw={600}>
                {common(`axis.${axis}`)}
              </Text>
              <Excerpt text={axes[axis].definition} isDimmed />
              {/* The field at fault may be folded away. */}
              <Text span inherit c="var(--mantine-color-error)">
                {editor.field(`axes.${axis}.definition`).error}
              </Text>
            </Accordion.Control>
            <Accordion.Panel>
              <AxisFields editor={editor} axis={axis} />
            </Accordion.Panel>
          </Accordion.Item>
        ))}
      </Accordion>
    </Section>
  );
}

function AxisFields({ editor, axis }: { editor: Editor<Criteria>; axis: Axis }): ReactNode {
  const t = useText();
  const { axes } = editor.values;
  const { examples } = axes[axis];
  const setExamples = (next: string[]): void =>
    editor.set({ axes: { ...axes, [axis]: { ...axes[axis], examples: next } } });
  const line = (label: string, path: string, action?: ReactNode): ReactNode => (
    <Group key={path} gap="xs" wrap="nowrap" align="flex-start">
      <Text size="sm" fw={500} w={80} pt={8} aria-hidden>
        {label}
      </Text>
      <Textarea aria-label={label} autosize flex={1} {...editor.field(`axes.${axis}.${path}`)} />
      {!editor.readOnly && action}
    </Group>
  );
  return (
    <Stack gap="xs">
      {line(t('definition'), 'definition')}
      {SCORES.map((score) => line(t('anchor', { score }), `anchors.${score - 1}`))}
      {examples.map((_, index) =>
        line(
          t('example', { number: index + 1 }),
          `examples.${index}`,
          <ActionIcon
            variant="subtle"
            color="gray"
            mt={4}
            aria-label={t('removeExample', { number: index + 1 })}
            onClick={() => setExamples(examples.toSpliced(index, 1))}
          >
            <IconTrash size={16} />
          </ActionIcon>,
        ),
      )}
      {!editor.readOnly && (
        <Button
          variant="default"
          size="xs"
          w="fit-content"
          ml={90}
          leftSection={<IconPlus size={14} />}
          onClick={() => setExamples([...examples, ''])}
        >
          {t('addExample')}
        </Button>
      )}
    </Stack>
  );
}
