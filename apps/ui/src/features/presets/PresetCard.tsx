import { Button, Grid, Menu, Stack } from '@mantine/core';
import type { Preset, Schedule } from '@pxchat/contracts';
import { IconAdjustments, IconList, IconPlayerPlayFilled } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { api, runPath, Section, SettingsSummary, suitePath, useAction, useCan } from '../../shared';
import { useCommonText } from '../../shared';
import { DeleteItem, RowMenu } from '../../shared/form';
import { startRun } from '../new-run/settings';
import { PinnedBaseline } from '../suites/PinnedBaseline';
import { presetPath } from './paths';
import { Schedules } from './Schedules';
import { useText } from './texts';

export function PresetCard({ preset, schedules }: { preset: Preset; schedules: Schedule[] }): ReactNode {
  const common = useCommonText();
  const canEdit = useCan('querier');
  const { suite: slug, name, settings, baselineRunId } = preset;
  const unpin = (): Promise<unknown> =>
    api.DELETE('/api/suites/{slug}/presets/{name}/baseline', { params: { path: { slug, name } } });
  return (
    <Section title={name} actions={canEdit && <Actions preset={preset} />}>
      <Grid gap="xl">
        <Grid.Col span={{ base: 12, sm: 5 }}>
          <Stack gap="sm">
            <SettingsSummary settings={settings} />
            {baselineRunId && <PinnedBaseline id={baselineRunId} label={common('baseline')} unpin={unpin} />}
          </Stack>
        </Grid.Col>
        <Grid.Col span={{ base: 12, sm: 7 }}>
          <Schedules preset={preset} schedules={schedules} />
        </Grid.Col>
      </Grid>
    </Section>
  );
}

function Actions({ preset: { id, suite: slug, name } }: { preset: Preset }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const navigate = useNavigate();
  const start = useAction(() => startRun(slug, { preset: name }), {
    onSuccess: (run) => void navigate(runPath(run.id)),
  });
  const remove = useAction(
    () => api.DELETE('/api/suites/{slug}/presets/{name}', { params: { path: { slug, name } } }),
    {
      done: common('deleted'),
    },
  );
  const search = new URLSearchParams({ suite: slug, preset: name }).toString();
  return (
    <>
      <Button
        size="xs"
        variant="light"
        leftSection={<IconPlayerPlayFilled size={12} />}
        loading={start.isPending}
        onClick={() => start.mutate()}
      >
        {t('start')}
      </Button>
      <Button component={Link} to={presetPath(slug, id)} size="xs" variant="default">
        {common('edit')}
      </Button>
      <RowMenu name={name}>
        <Menu.Item
          component={Link}
          to={suitePath(slug, `runs/new?preset=${encodeURIComponent(name)}`)}
          leftSection={<IconAdjustments size={16} />}
        >
          {t('adjust')}
        </Menu.Item>
        <Menu.Item component={Link} to={{ pathname: '/evals/runs', search }} leftSection={<IconList size={16} />}>
          {t('seeRuns')}
        </Menu.Item>
        <DeleteItem question={common('deleteTitle', { name })} consequence={t('deleteLead')} onDelete={remove.mutate} />
      </RowMenu>
    </>
  );
}
