import { Select, SimpleGrid, Stack, Switch, Textarea, TextInput } from '@mantine/core';
import { Axis, Criteria, Name, type CriteriaSet } from '@pxchat/contracts';
import { mapValues } from 'es-toolkit';
import type { ReactNode } from 'react';
import { api, read, Section, useAction, useCan, useCommonText, useUnsavedGuard } from '../../shared';
import { Form, NumberField, SaveBar, useEditor, type Editor } from '../../shared/form';
import { AxesSection } from './AxesSection';
import { useText } from './texts';

const Values = Criteria.extend({ name: Name });
type Values = Criteria & { name: string };

function valuesOf({ name, criteria }: CriteriaSet): Values {
  return { name, ...criteria };
}

/** Blank lines and blank examples are left over from editing, and mean nothing. */
function withoutBlanks({ axes, formatGate, ...rest }: Values): Values {
  return {
    ...rest,
    axes: mapValues(axes, (axis) => ({ ...axis, examples: axis.examples.filter((example) => example.trim()) })),
    formatGate: { ...formatGate, forbiddenPatterns: formatGate.forbiddenPatterns.filter(Boolean) },
  };
}

export function CriteriaForm({ set, actions }: { set: CriteriaSet; actions: ReactNode }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const editor = useEditor(valuesOf(set), { readOnly: !useCan('querier') });
  useUnsavedGuard(editor.isDirty);
  const save = useAction(
    ({ name, ...criteria }: Values) =>
      read(api.PATCH('/api/criteria/{name}', { params: { path: { name: set.id } }, body: { name, criteria } })),
    { done: common('saved'), inlineError: true, onSuccess: (saved) => editor.reset(valuesOf(saved)) },
  );
  const submit = (): void => {
    const values = editor.parse(Values, withoutBlanks(editor.values));
    if (values) save.mutate(values);
  };
  return (
    <Form onSubmit={submit}>
      <Section title={set.name} actions={actions}>
        <TextInput label={t('name')} maw={420} {...editor.field('name')} />
      </Section>
      <Section title={t('thresholds')} description={t('thresholdsLead')}>
        <SimpleGrid cols={{ base: 2, xs: 3, md: 6 }}>
          <NumberField label={t('minTotal')} unit="/ 25" {...editor.field('minTotal')} />
          {Axis.options.map((axis) => (
            <NumberField key={axis} label={common(`axis.${axis}`)} unit="/ 5" {...editor.field(`minScores.${axis}`)} />
          ))}
        </SimpleGrid>
      </Section>
      <GatesSection editor={editor} />
      <AxesSection editor={editor} />
      {!editor.readOnly && <SaveBar isDirty={editor.isDirty} action={save} />}
    </Form>
  );
}

function GatesSection({ editor }: { editor: Editor<Criteria> }): ReactNode {
  const t = useText();
  const { formatGate } = editor.values;
  const { markup } = Criteria.shape.formatGate.shape;
  return (
    <Section title={t('gates')} description={t('gatesLead')}>
      <Stack>
        <Switch label={t('languageGate')} description={t('languageGateHint')} {...editor.flag('languageGate')} />
        <Switch label={t('formatGate')} description={t('formatGateHint')} {...editor.flag('formatGate.enabled')} />
        {formatGate.enabled && (
          <>
            <SimpleGrid cols={{ base: 1, xs: 3 }}>
              {(['minChars', 'maxChars'] as const).map((limit) => (
                <NumberField
                  key={limit}
                  label={t(limit)}
                  unit={t('characters')}
                  placeholder={t('noLimit')}
                  {...editor.nullable(`formatGate.${limit}`)}
                />
              ))}
              <Select
                label={t('markup')}
                allowDeselect={false}
                data={markup.options.map((value) => ({ value, label: t(`markup.${value}`) }))}
                {...editor.field('formatGate.markup')}
              />
            </SimpleGrid>
            <Textarea
              label={t('forbiddenPatterns')}
              description={t('forbiddenHint')}
              autosize
              minRows={2}
              {...editor.field('formatGate.forbiddenPatterns')}
              value={formatGate.forbiddenPatterns.join('\n')}
              onChange={({ currentTarget: { value } }) =>
                editor.set({ formatGate: { ...formatGate, forbiddenPatterns: value ? value.split('\n') : [] } })
              }
            />
          </>
        )}
      </Stack>
    </Section>
  );
}
