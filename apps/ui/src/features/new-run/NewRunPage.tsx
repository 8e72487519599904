import { Button, Select } from '@mantine/core';
import { RunRequest, RunSettings, Selection, type Preset, type Suite } from '@pxchat/contracts';
import { IconBookmarkPlus, IconListDetails } from '@tabler/icons-react';
import { omit } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import { Link, useLocation, useNavigate, useSearchParams } from 'react-router';
import { Empty, Loaded, Page, runPath, Section, suitePath, useAction, useConfirmDiscard } from '../../shared';
import { usePresets, useUnsavedGuard } from '../../shared';
import { Form, FormColumns, NeedsRole, useEditor } from '../../shared/form';
import { filterFrom } from '../cases/filter';
import { InSuite } from '../suites/InSuite';
import { SuiteSwitcher, useSuiteParents } from '../suites/SuitePage';
import { SavePresetDialog } from './SavePresetDialog';
import { filled, requestFor, startRun, type Settings } from './settings';
import { SettingsSections } from './SettingsSections';
import { StartPanel } from './StartPanel';
import { useText } from './texts';

export function NewRunPage(): ReactNode {
  const presets = usePresets();
  return (
    <NeedsRole role="querier">
      <InSuite>
        {(suite) => (
          <Loaded query={presets}>
            {(all) => <NewRun suite={suite} presets={all.filter((preset) => preset.suite === suite.slug)} />}
          </Loaded>
        )}
      </InSuite>
    </NeedsRole>
  );
}

/** The library hands over ticked cases in the history's state, since there may be too many for an address. */
function useFirstSettings(preset: Preset | undefined): Settings {
  const [params] = useSearchParams();
  const handed = Selection.safeParse(useLocation().state).data;
  return filled(
    preset?.settings ?? { selection: handed ?? { by: 'filter', caseKeys: [], filter: filterFrom(params) } },
  );
}

function NewRun({ suite, presets }: { suite: Suite; presets: Preset[] }): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  const confirmDiscard = useConfirmDiscard();
  const [params, setParams] = useSearchParams();
  const preset = presets.find(({ name }) => name === params.get('preset'));
  const editor = useEditor<Settings & Pick<RunRequest, 'description'>>(useFirstSettings(preset));
  const [toSave, setToSave] = useState<RunSettings>();
  const release = useUnsavedGuard(editor.isDirty);
  const start = useAction((request: RunRequest) => startRun(suite.slug, request), {
    inlineError: true,
    onSuccess: ({ id }) => {
      release();
      void navigate(runPath(id));
    },
  });

  const load = (next: Preset | undefined): void => {
    const settings = filled(next?.settings);
    editor.reset(settings, { ...settings, description: editor.values.description });
    setParams(next ? { preset: next.name } : {}, { replace: true, preventScrollReset: true });
  };
  const choosePreset = (name: string | null): void => {
    const go = (): void => load(presets.find((one) => one.name === name));
    if (editor.isDirty) confirmDiscard(go);
    else go();
  };
  const canRun = suite.activeCases > 0;
  const actions = canRun && (
    <>
      <Select
        aria-label={t('fromPreset')}
        placeholder={t('fromPreset')}
        data={presets.map(({ name }) => name)}
        clearable
        value={preset?.name ?? null}
        onChange={choosePreset}
      />
      <Button
        variant="default"
        leftSection={<IconBookmarkPlus size={16} />}
        onClick={() => setToSave(editor.parse(RunSettings, omit(editor.values, ['description'])))}
      >
        {t('saveAsPreset')}
      </Button>
    </>
  );
  const send = (to: (request: RunRequest) => void): void =>
    editor.submit(RunRequest, (values) => to(requestFor(values, preset)));
  return (
    <Page
      title={t('title')}
      description={t('lead', { suite: suite.name })}
      parents={useSuiteParents(suite)}
      badges={<SuiteSwitcher to={(slug) => suitePath(slug, 'runs/new')} />}
      actions={actions}
    >
      {canRun ? (
        // A run costs money, so only its button starts one, never Enter in a field.
        <Form>
          <FormColumns aside={<StartPanel slug={suite.slug} editor={editor} start={start} send={send} />} isAsideFixed>
            <SettingsSections suite={suite} editor={editor} />
          </FormColumns>
        </Form>
      ) : (
        <Section>
          <Empty icon={IconListDetails} title={t('noActiveTitle')} description={t('noActiveLead')}>
            <Button component={Link} to={suitePath(suite.slug, 'cases')}>
              {t('toCases')}
            </Button>
          </Empty>
        </Section>
      )}
      {toSave && (
        <SavePresetDialog slug={suite.slug} settings={toSave} onSaved={load} onClose={() => setToSave(undefined)} />
      )}
    </Page>
  );
}
