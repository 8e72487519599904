import { Anchor, Button, Group, Paper, Stack, Switch, Text, Title } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { Firing, Preset, Schedule } from '@pxchat/contracts';
import { IconAlertTriangle, IconCheck, IconPlayerSkipForward, IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, Facts, runPath, StateBadge, useAction, useCan, useCommonText } from '../../shared';
import { type Look, useFormat, useSay } from '../../shared';
import { DeleteItem, EditItem, More, RowMenu } from '../../shared/form';
import { useWhen } from './recurrence';
import { ScheduleDialog } from './ScheduleDialog';
import { useText } from './texts';

const FIRING_LOOK: Record<Firing['status'], Look> = {
  started: { color: 'green', icon: IconCheck },
  skipped: { color: 'yellow', icon: IconPlayerSkipForward },
  blocked: { color: 'red', icon: IconAlertTriangle },
};

export function Schedules({ preset, schedules }: { preset: Preset; schedules: Schedule[] }): ReactNode {
  const t = useText();
  const canEdit = useCan('querier');
  const [isAdding, dialog] = useDisclosure();
  return (
    <Stack gap="xs">
      <Title order={3}>{t('schedules')}</Title>
      {schedules.length === 0 && (
        <Text size="sm" c="dimmed">
          {t('noSchedule')}
        </Text>
      )}
      {schedules.map((schedule) => (
        <ScheduleCard key={schedule.id} preset={preset} schedule={schedule} />
      ))}
      {canEdit && (
        <Button variant="default" size="xs" w="fit-content" leftSection={<IconPlus size={14} />} onClick={dialog.open}>
          {t('addSchedule')}
        </Button>
      )}
      {isAdding && <ScheduleDialog preset={preset} onClose={dialog.close} />}
    </Stack>
  );
}

function ScheduleCard({ preset, schedule }: { preset: Preset; schedule: Schedule }): ReactNode {
  const t = useText();
  const format = useFormat();
  const when = useWhen()(schedule);
  const canEdit = useCan('querier');
  const [last, ...earlier] = schedule.firings;
  return (
    <Paper withBorder radius={8} p="sm">
      <Stack gap="xs">
        <Group gap="xs" wrap="nowrap">
          <Text size="sm" fw={600} flex={1}>
            {when}
            <Text span size="xs" c="dimmed" ml={8}>
              {schedule.timeZone}
            </Text>
          </Text>
          {canEdit && <Controls preset={preset} schedule={schedule} when={when} />}
        </Group>
        <Facts
          items={[
            [t('next'), schedule.nextRunAt ? format.dateTime(schedule.nextRunAt) : t('paused')],
            [t('last'), last ? <FiringLine firing={last} /> : t('never')],
          ]}
        />
        {earlier.length > 0 && (
          <More label={t('earlier', { count: earlier.length })}>
            {earlier.map((firing) => (
              <FiringLine key={firing.localDate} firing={firing} />
            ))}
          </More>
        )}
      </Stack>
    </Paper>
  );
}

function FiringLine({ firing: { at, status, reason, runId } }: { firing: Firing }): ReactNode {
  const t = useText();
  const say = useSay();
  const time = useFormat().dateTime(at);
  return (
    <div>
      <Group gap="2px 8px">
        {runId ? (
          <Anchor component={Link} to={runPath(runId)}>
            {time}
          </Anchor>
        ) : (
          time
        )}
        <StateBadge look={FIRING_LOOK[status]}>{t(`firing.${status}`)}</StateBadge>
      </Group>
      {reason && (
        <Text size="xs" c="dimmed" mt={4} style={{ whiteSpace: 'pre-line' }}>
          {say(reason)}
        </Text>
      )}
    </div>
  );
}

function Controls({ preset, schedule, when }: { preset: Preset; schedule: Schedule; when: string }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const [isEditing, dialog] = useDisclosure();
  const params = { path: { id: schedule.id } };
  const toggle = useAction((enabled: boolean) => api.PATCH('/api/schedules/{id}', { params, body: { enabled } }));
  const remove = useAction(() => api.DELETE('/api/schedules/{id}', { params }), { done: common('deleted') });
  return (
    <>
      <Switch
        aria-label={t('enabledOf', { when })}
        checked={schedule.enabled}
        onChange={() => toggle.mutate(!schedule.enabled)}
      />
      <RowMenu name={when}>
        <EditItem onClick={dialog.open} />
        <DeleteItem
          question={t('deleteScheduleTitle')}
          consequence={t('deleteScheduleLead')}
          onDelete={remove.mutate}
        />
      </RowMenu>
      {isEditing && <ScheduleDialog preset={preset} schedule={schedule} onClose={dialog.close} />}
    </>
  );
}
