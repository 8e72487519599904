import { Button, TextInput } from '@mantine/core';
import { Name, RunSettings, type Preset, type Suite } from '@pxchat/contracts';
import { IconBookmarks } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import { api, Empty, Loaded, Page, read, Section, useAction, useCommonText } from '../../shared';
import { usePresets, useUnsavedGuard } from '../../shared';
import { Form, NeedsRole, SaveBar, useEditor } from '../../shared/form';
import { createPreset, filled } from '../new-run/settings';
import { SettingsSections } from '../new-run/SettingsSections';
import { InSuite } from '../suites/InSuite';
import { presetsPath } from './paths';
import { useText } from './texts';

const Values = RunSettings.extend({ name: Name });

export function PresetPage(): ReactNode {
  const { presetId } = useParams();
  const presets = usePresets();
  return (
    <NeedsRole role="querier">
      <InSuite>
        {(suite) => (
          <Loaded query={presets}>
            {(all) => {
              const preset = all.find(({ id }) => id === presetId);
              return presetId && !preset ? (
                <Gone slug={suite.slug} />
              ) : (
                <PresetForm key={presetId} suite={suite} preset={preset} />
              );
            }}
          </Loaded>
        )}
      </InSuite>
    </NeedsRole>
  );
}

function Gone({ slug }: { slug: string }): ReactNode {
  const t = useText();
  return (
    <Page title={t('title')}>
      <Section>
        <Empty icon={IconBookmarks} title={t('gone')} description={t('goneLead')}>
          <Button component={Link} to={presetsPath(slug)} variant="default">
            {t('title')}
          </Button>
        </Empty>
      </Section>
    </Page>
  );
}

function PresetForm({ suite, preset }: { suite: Suite; preset: Preset | undefined }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const navigate = useNavigate();
  const { slug } = suite;
  const editor = useEditor({ ...filled(preset?.settings), name: preset?.name ?? '' });
  const release = useUnsavedGuard(editor.isDirty);
  const save = useAction(
    ({ name, ...settings }: RunSettings & { name: string }) => {
      if (!preset) return createPreset(slug, name, settings);
      const params = { path: { slug, name: preset.id } };
      return read(api.PATCH('/api/suites/{slug}/presets/{name}', { params, body: { name, settings } }));
    },
    {
      done: common('saved'),
      inlineError: true,
      onSuccess: () => {
        release();
        void navigate(presetsPath(slug));
      },
    },
  );
  return (
    <Page
      title={preset?.name ?? t('newPreset')}
      description={t('followsLatest')}
      parents={[{ label: `${t('title')}: ${suite.name}`, to: presetsPath(slug) }]}
    >
      <Form onSubmit={() => editor.submit(Values, save.mutate)}>
        <Section>
          <TextInput label={t('name')} maw={480} {...editor.field('name')} />
        </Section>
        <SettingsSections suite={suite} editor={editor} />
        <SaveBar isDirty={editor.isDirty} action={save} />
      </Form>
    </Page>
  );
}
