import { Button, SimpleGrid, Stack, Text, Textarea, TextInput } from '@mantine/core';
import { DEFAULT_GATE, type Suite, SuiteEdit } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, read, Section, useAction, useCan, useCommonText, useUnsavedGuard } from '../../shared';
import { Form, FormColumns, SaveBar, useEditor } from '../../shared/form';
import { GateFields } from './GateFields';
import { InSuite } from './InSuite';
import { PinnedBaseline } from './PinnedBaseline';
import { SuitePage } from './SuitePage';
import { useText } from './texts';

export function SuiteSettingsPage(): ReactNode {
  return <InSuite>{(suite) => <SuiteSettings suite={suite} />}</InSuite>;
}

function valuesOf({ name, description, gate }: Suite): SuiteEdit {
  return { name, description, gate };
}

function SuiteSettings({ suite }: { suite: Suite }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const { slug, baselineRunId } = suite;
  const editor = useEditor(valuesOf(suite), { readOnly: !useCan('querier') });
  useUnsavedGuard(editor.isDirty);
  const change = (body: SuiteEdit): Promise<Suite> =>
    read(api.PATCH('/api/suites/{slug}', { params: { path: { slug } }, body }));
  const unpin = (): Promise<unknown> => api.DELETE('/api/suites/{slug}/baseline', { params: { path: { slug } } });
  const save = useAction(change, {
    done: common('saved'),
    inlineError: true,
    onSuccess: (saved) => editor.reset(valuesOf(saved)),
  });

  const baseline = (
    <Section title={common('baseline')} description={baselineRunId && t('baselineLead')}>
      {baselineRunId ? (
        <PinnedBaseline id={baselineRunId} unpin={unpin} />
      ) : (
        <Stack gap="sm" align="flex-start">
          <Text size="sm" c="dimmed">
            {t('noBaseline')}
          </Text>
          <Button component={Link} to={`/evals/runs?suite=${encodeURIComponent(slug)}`} variant="default" size="xs">
            {t('seeRuns')}
          </Button>
        </Stack>
      )}
    </Section>
  );
  return (
    <SuitePage suite={suite} part="settings">
      <Form onSubmit={() => editor.submit(SuiteEdit, save.mutate)}>
        <FormColumns aside={baseline}>
          <Section title={t('about')}>
            <Stack>
              <SimpleGrid cols={{ base: 1, sm: 2 }}>
                <TextInput label={t('name')} {...editor.field('name')} />
                <TextInput label={t('slug')} value={slug} readOnly variant="filled" />
              </SimpleGrid>
              <Textarea label={t('description')} autosize minRows={2} {...editor.nullable('description')} />
            </Stack>
          </Section>
          <Section title={common('releaseGate')} description={t('gateLead')}>
            <GateFields editor={editor} inherited={DEFAULT_GATE} />
          </Section>
          {!editor.readOnly && <SaveBar isDirty={editor.isDirty} action={save} />}
        </FormColumns>
      </Form>
    </SuitePage>
  );
}
