import { Group, Select, Switch, TextInput } from '@mantine/core';
import { Recurrence, Weekday, type Preset, type Schedule } from '@pxchat/contracts';
import { pick, union } from 'es-toolkit';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { api, useAction, useCommonText } from '../../shared';
import { FormDialog, Segments, useEditor } from '../../shared/form';
import { useWeekdayName } from './recurrence';
import { useText } from './texts';

const Values = Recurrence.extend({ enabled: z.boolean() });
type Values = z.infer<typeof Values>;

interface ScheduleDialogProps {
  preset: Preset;
  /** Left out for a new one. */
  schedule?: Schedule;
  onClose: () => void;
}

export function ScheduleDialog({ preset, schedule, onClose }: ScheduleDialogProps): ReactNode {
  const t = useText();
  const common = useCommonText();
  const weekdayName = useWeekdayName();
  const editor = useEditor<Values>({
    frequency: 'daily',
    time: '06:00',
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    enabled: true,
    ...(schedule && pick(schedule, Values.keyof().options)),
    // The server drops the day of a schedule that is not weekly.
    weekday: schedule?.weekday ?? 'monday',
  });
  const save = useAction(
    async (body: Values) => {
      if (schedule) await api.PATCH('/api/schedules/{id}', { params: { path: { id: schedule.id } }, body });
      else await api.POST('/api/schedules', { body: { ...body, suite: preset.suite, preset: preset.name } });
    },
    { done: common('saved'), inlineError: true, onSuccess: onClose },
  );
  return (
    <FormDialog
      title={t('scheduleFor', { name: preset.name })}
      isDirty={editor.isDirty}
      action={save}
      onClose={onClose}
      onSubmit={() => editor.submit(Values, save.mutate)}
    >
      <Segments
        label={t('frequency')}
        data={Recurrence.shape.frequency.options.map((value) => ({ value, label: t(`frequency.${value}`) }))}
        {...editor.field('frequency')}
      />
      <Group grow align="flex-start">
        {editor.values.frequency === 'weekly' && (
          <Select
            label={t('weekday')}
            allowDeselect={false}
            data={Weekday.options.map((value) => ({ value, label: weekdayName(value) }))}
            {...editor.field('weekday')}
          />
        )}
        <TextInput type="time" label={t('time')} {...editor.field('time')} />
      </Group>
      <Select
        label={t('timeZone')}
        searchable
        allowDeselect={false}
        nothingFoundMessage={t('noTimeZone')}
        data={union([editor.saved.timeZone, 'UTC'], Intl.supportedValuesOf('timeZone'))}
        {...editor.field('timeZone')}
      />
      <Switch label={t('enabled')} description={t('scheduleHint')} {...editor.flag('enabled')} />
    </FormDialog>
  );
}
