import { Select, SimpleGrid, Text } from '@mantine/core';
import { Grading, RunRequest } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { api, read, runPath, useAction, useCommonText, useCurrentSuite, usePresets, useSuites } from '../../shared';
import { FormDialog, NumberField, useEditor } from '../../shared/form';
import type { Line } from './queries';
import { useText } from './texts';

type Choices = Pick<RunRequest, 'preset' | 'grading' | 'samples'> & { suite?: string };

export function AbDialog({ agent, branch, onClose }: Required<Line> & { onClose: () => void }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const navigate = useNavigate();
  const { data: suites } = useSuites();
  const { data: allPresets = [] } = usePresets();
  const current = useCurrentSuite().suite;
  const editor = useEditor<Choices>({ samples: 3 });
  const { suite: slug = current?.slug, ...settings } = editor.values;
  const presets = allPresets.filter(({ suite }) => suite === slug);
  const grading =
    settings.grading ?? presets.find(({ name }) => name === settings.preset)?.settings.grading ?? 'rubric';
  const start = useAction(
    (body: RunRequest) => read(api.POST('/api/suites/{slug}/runs', { params: { path: { slug: slug ?? '' } }, body })),
    { inlineError: true, onSuccess: ({ id }) => void navigate(runPath(id)) },
  );
  const submit = (): void => {
    const variants = [{ agent: agent.name }, { agent: agent.name, branch: branch.name }];
    const body = editor.parse(RunRequest, { ...settings, grading, variants, baseline: 'first-variant' });
    if (body && slug) start.mutate(body);
  };
  return (
    <FormDialog
      title={t('ab')}
      submit={t('abStart')}
      isDirty={false}
      action={start}
      onSubmit={submit}
      onClose={onClose}
    >
      <Text size="sm">{t('abLead', { name: branch.name })}</Text>
      <Select
        label={common('suite')}
        allowDeselect={false}
        data={suites?.map((suite) => ({ value: suite.slug, label: suite.name }))}
        error={suites?.length === 0 && t('noSuite')}
        value={slug ?? null}
        onChange={(suite) => editor.set({ suite: suite ?? undefined, preset: undefined })}
      />
      <Select
        label={common('preset')}
        description={t('abPresetHint')}
        placeholder={common('settings.allActive')}
        data={presets.map(({ name }) => name)}
        value={settings.preset ?? null}
        onChange={(preset) => editor.set({ preset: preset ?? undefined, grading: undefined })}
      />
      <SimpleGrid cols={2}>
        <Select
          label={common('grading')}
          allowDeselect={false}
          data={Grading.options.map((value) => ({ value, label: common(`grading.${value}`) }))}
          {...editor.field('grading')}
          value={grading}
        />
        <NumberField label={common('samples')} {...editor.field('samples')} />
      </SimpleGrid>
      <Text size="xs" c="dimmed" mt={-8}>
        {t('abSamplesHint')}
      </Text>
    </FormDialog>
  );
}
