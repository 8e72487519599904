import { Badge, Group, type MantineColor, Stack, Text, Tooltip } from '@mantine/core';
import type { GateVerdict, Outcome, ReadinessCheck, RunStatus } from '@pxchat/contracts';
import {
  type Icon,
  IconAlertTriangle,
  IconBan,
  IconCheck,
  IconClock,
  IconCloudOff,
  IconFlag,
  IconPlayerPause,
  IconProgress,
  IconQuestionMark,
  IconX,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Said } from './text';
import { useCommonText } from './texts';

/** A state always has a shape as well as a colour. */
export interface Look {
  color: MantineColor;
  icon: Icon;
}

export const OUTCOME_LOOK: Record<Outcome | 'open', Look> = {
  pass: { color: 'green', icon: IconCheck },
  fail: { color: 'red', icon: IconX },
  error: { color: 'orange', icon: IconAlertTriangle },
  unscored: { color: 'violet', icon: IconQuestionMark },
  cancelled: { color: 'gray', icon: IconBan },
  open: { color: 'gray', icon: IconClock },
};

export const GATE_LOOK: Record<GateVerdict, Look> = {
  pass: OUTCOME_LOOK.pass,
  fail: OUTCOME_LOOK.fail,
  inconclusive: { color: 'yellow', icon: IconQuestionMark },
};

export const STATUS_LOOK: Record<RunStatus, Look> = {
  queued: OUTCOME_LOOK.open,
  running: { color: 'blue', icon: IconProgress },
  paused: { color: 'yellow', icon: IconPlayerPause },
  completed: { color: 'gray', icon: IconCheck },
  cancelled: OUTCOME_LOOK.cancelled,
  failed: { color: 'red', icon: IconAlertTriangle },
};

const CHECK_LOOK: Record<ReadinessCheck['status'], Look> = {
  ok: OUTCOME_LOOK.pass,
  warning: { color: 'yellow', icon: IconAlertTriangle },
  failed: OUTCOME_LOOK.fail,
};

export function StateBadge({ look, children }: { look: Look; children: ReactNode }): ReactNode {
  return (
    <Badge color={look.color} miw="max-content" leftSection={<look.icon size={13} stroke={2.5} aria-hidden />}>
      {children}
    </Badge>
  );
}

/** A state as a round mark. It needs a `label` unless its name stands beside it. */
export function StateMark({ look, label, size = 20 }: { look: Look; label?: string; size?: number }): ReactNode {
  const style = {
    flex: 'none',
    padding: size / 5,
    borderRadius: '50%',
    background: `var(--mantine-color-${look.color}-light)`,
    color: `var(--mantine-color-${look.color}-light-color)`,
  };
  return <look.icon role="img" aria-label={label} aria-hidden={!label} size={size} stroke={3} style={style} />;
}

/** `null` is a result that is still open. */
export function OutcomeBadge({ outcome }: { outcome: Outcome | null }): ReactNode {
  const t = useCommonText();
  return <StateBadge look={OUTCOME_LOOK[outcome ?? 'open']}>{t(`outcome.${outcome ?? 'open'}`)}</StateBadge>;
}

export function GateBadge({ verdict }: { verdict: GateVerdict }): ReactNode {
  const t = useCommonText();
  return <StateBadge look={GATE_LOOK[verdict]}>{t(`gate.${verdict}`)}</StateBadge>;
}

export function StatusBadge({ status }: { status: RunStatus }): ReactNode {
  const t = useCommonText();
  return <StateBadge look={STATUS_LOOK[status]}>{t(`status.${status}`)}</StateBadge>;
}

export function CriticalBadge(): ReactNode {
  const t = useCommonText();
  return <StateBadge look={{ color: 'blue', icon: IconFlag }}>{t('releaseCritical')}</StateBadge>;
}

export function OfflineBadge(): ReactNode {
  const t = useCommonText();
  return (
    <Tooltip label={t('offlineLead')}>
      <Group>
        <StateBadge look={{ color: 'teal', icon: IconCloudOff }}>{t('offline')}</StateBadge>
      </Group>
    </Tooltip>
  );
}

export function ReadinessChecks({ checks }: { checks: ReadinessCheck[] }): ReactNode {
  const t = useCommonText();
  return (
    <Stack component="ul" gap="xs" m={0} p={0}>
      {checks.map(({ name, status, message }, index) => (
        <Group component="li" key={index} gap="xs" wrap="nowrap" align="flex-start">
          <StateMark look={CHECK_LOOK[status]} label={t(`checkStatus.${status}`)} />
          <Text size={status === 'ok' ? 'xs' : 'sm'} c={status === 'ok' ? 'dimmed' : undefined} miw={0}>
            <Text span display="block" size="sm" fw={600} c="var(--mantine-color-text)">
              {t(`check.${name}`)}
            </Text>
            <Said message={message} />
          </Text>
        </Group>
      ))}
    </Stack>
  );
}
