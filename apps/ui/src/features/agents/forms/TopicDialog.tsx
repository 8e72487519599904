import { ActionIcon, Button, Select, SimpleGrid, Stack, Text, Textarea, TextInput } from '@mantine/core';
import { Topic, TopicField } from '@pxchat/contracts';
import { IconPlus, IconTrash } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { FormDialog, JsonField, More, useEditor } from '../../../shared/form';
import classes from '../agents.module.css';
import { useText } from './texts';

const FieldRow = TopicField.extend({ name: Topic.shape.fields.keyType });
const TYPES = TopicField.shape.type.unwrap().options;
const BLANK_FIELD = { name: '', type: 'text' } as const;
const BLANK: Topic = {
  name: '',
  table: '',
  fields: {},
  joins: [],
  measures: {},
  week_start: 'monday',
  sample_queries: [],
};
const NOT_SAVING = { isPending: false, error: null };
const JSON_PARTS = [
  ['measures', 'measures', { revenue: { aggregate: 'sum', field: 'amount' } }],
  ['joins', 'joins', [{ name: 'product', table: 'products.csv', from: 'product_id', to: 'id', fields: { id: {} } }]],
  ['sample_queries', 'sampleQueries', [{ prompt: '…', query: { measures: ['revenue'] } }]],
] as const;

/** One input holds the whole value, so a fault anywhere inside it is reported on that input. */
function whole<Output>(schema: z.ZodType<Output>): z.ZodType<Output> {
  return z
    .unknown()
    .optional()
    .refine((value) => schema.safeParse(value).success)
    .pipe(schema);
}

interface TopicDialogProps {
  topic: Topic | undefined;
  onApply: (topic: Topic) => void;
  onClose: () => void;
}

export function TopicDialog({ topic = BLANK, onApply, onClose }: TopicDialogProps): ReactNode {
  const t = useText();
  const rows = Object.entries(topic.fields).map(([name, field]) => ({ name, ...field }));
  const editor = useEditor({ ...topic, fields: rows.length > 0 ? rows : [BLANK_FIELD] });
  const { fields } = editor.values;

  const apply = (): void => {
    const { measures, joins, sample_queries } = Topic.shape;
    const distinct = FieldRow.array().superRefine((list, context) => {
      for (const [index, { name }] of list.entries()) {
        if (list.findIndex((other) => other.name === name) === index) continue;
        context.addIssue({ code: 'custom', path: [index, 'name'], message: t('fieldTwice') });
      }
    });
    const parsed = editor.parse(
      Topic.extend({
        fields: distinct,
        measures: whole(measures),
        joins: whole(joins),
        sample_queries: whole(sample_queries),
      }),
    );
    if (parsed)
      onApply({ ...parsed, fields: Object.fromEntries(parsed.fields.map(({ name, ...field }) => [name, field])) });
  };

  return (
    <FormDialog
      title={t('topic')}
      size="xl"
      submit={t('apply')}
      allowsNavigation
      isDirty={editor.isDirty}
      action={NOT_SAVING}
      onSubmit={apply}
      onClose={onClose}
    >
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <TextInput label={t('topicName')} data-autofocus {...editor.field('name')} />
        <TextInput label={t('table')} description={t('tableHint')} {...editor.field('table')} />
      </SimpleGrid>
      <TextInput label={t('description')} {...editor.optional('description')} />
      <Textarea
        label={t('aiContext')}
        description={t('aiContextHint')}
        autosize
        minRows={2}
        {...editor.optional('ai_context')}
      />
      <Stack gap={8} role="group" aria-label={t('fields')}>
        <Text size="sm" fw={600}>
          {t('fields')}
        </Text>
        {fields.map(({ name }, index) => (
          <div key={index} className={classes.field}>
            <TextInput
              aria-label={t('fieldName')}
              placeholder={t('fieldName')}
              {...editor.field(`fields.${index}.name`)}
            />
            <Select
              aria-label={t('fieldType')}
              allowDeselect={false}
              data={TYPES.map((value) => ({ value, label: t(`type.${value}`) }))}
              {...editor.field(`fields.${index}.type`)}
            />
            <TextInput
              aria-label={t('description')}
              placeholder={t('description')}
              {...editor.optional(`fields.${index}.description`)}
            />
            <ActionIcon
              variant="subtle"
              color="gray"
              size={36}
              aria-label={t('remove', { name })}
              onClick={() => editor.set({ fields: fields.toSpliced(index, 1) })}
            >
              <IconTrash size={16} />
            </ActionIcon>
          </div>
        ))}
        <Button
          variant="default"
          size="xs"
          mr="auto"
          leftSection={<IconPlus size={14} />}
          onClick={() => editor.set({ fields: [...fields, BLANK_FIELD] })}
        >
          {t('addField')}
        </Button>
      </Stack>
      <More label={t('topicMore')}>
        {JSON_PARTS.map(([path, label, sample]) => (
          <JsonField
            key={path}
            label={t(label)}
            description={t('example', { json: JSON.stringify(sample, null, 1) })}
            {...editor.optional(path)}
          />
        ))}
      </More>
    </FormDialog>
  );
}
