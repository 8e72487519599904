import { Checkbox, SimpleGrid, Stack } from '@mantine/core';
import { DEFAULT_GATE, Grading, Mode, type Suite } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { Section, useCommonText, useCriteriaSets } from '../../shared';
import { NumberField, Segments, type Editor } from '../../shared/form';
import { GateFields } from '../suites/GateFields';
import { judgeRole, useChoices } from './choices';
import { DefaultSelect } from './DefaultSelect';
import { SelectionSection } from './SelectionSection';
import type { Settings } from './settings';
import { useText } from './texts';
import { VariantsSection } from './VariantsSection';

const THIRDS = { base: 1, sm: 3 };

/** Everything that a run is started with and a preset saves. */
export function SettingsSections({ suite, editor }: { suite: Suite; editor: Editor<Settings> }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const { selection, mode } = editor.values;
  return (
    <>
      <SelectionSection slug={suite.slug} selection={selection} onChange={(next) => editor.set({ selection: next })} />
      <VariantsSection editor={editor} />
      <Section title={t('asking')}>
        <Stack gap="lg">
          <SimpleGrid cols={THIRDS}>
            <Segments
              label={common('mode')}
              description={t(`modeHint.${mode}`)}
              data={Mode.options.map((value) => ({ value, label: common(`mode.${value}`) }))}
              {...editor.field('mode')}
            />
            <Segments
              label={common('language')}
              description={t('langHint')}
              data={(['auto', 'ja', 'en'] as const).map((value) => ({ value, label: common(`lang.${value}`) }))}
              {...editor.field('lang')}
            />
            <NumberField label={common('samples')} description={t('samplesHint')} {...editor.field('samples')} />
          </SimpleGrid>
          <GradingFields editor={editor} />
        </Stack>
      </Section>
      <Section title={common('releaseGate')} description={t('gateLead')}>
        <GateFields editor={editor} inherited={{ ...DEFAULT_GATE, ...suite.gate }} />
      </Section>
      <Section title={t('limits')}>
        <Stack>
          <SimpleGrid cols={THIRDS}>
            <NumberField
              label={common('settings.budget')}
              description={t('capHint')}
              placeholder={t('noCap')}
              unit="USD"
              {...editor.optional('budgetUsd')}
            />
            <NumberField
              label={t('concurrency')}
              description={t('concurrencyHint')}
              placeholder={t('automatic')}
              {...editor.optional('concurrency')}
            />
          </SimpleGrid>
          <Checkbox label={t('strictCoverage')} {...editor.flag('strictCoverage')} />
        </Stack>
      </Section>
    </>
  );
}

function GradingFields({ editor }: { editor: Editor<Settings> }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const { realModels, defaultModel } = useChoices();
  const { data: sets = [] } = useCriteriaSets();
  const { grading } = editor.values;
  return (
    <SimpleGrid cols={THIRDS}>
      <Segments
        label={common('grading')}
        description={t(`gradingHint.${grading}`)}
        data={Grading.options.map((value) => ({ value, label: common(`grading.${value}`) }))}
        {...editor.field('grading')}
      />
      {grading !== 'match' && (
        <DefaultSelect
          label={common('judge')}
          names={realModels}
          fallback={defaultModel(judgeRole(grading))}
          {...editor.choice('judge')}
        />
      )}
      <DefaultSelect
        label={common('criteria')}
        names={sets.map(({ name }) => name)}
        fallback={sets.find(({ isDefault }) => isDefault)?.name}
        {...editor.choice('criteria')}
      />
    </SimpleGrid>
  );
}
