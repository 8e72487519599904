import { Anchor, Box, Group, Stack, Text } from '@mantine/core';
import type { GateCondition, Run } from '@pxchat/contracts';
import { IconInfoSmall } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import {
  GATE_LOOK,
  GateBadge,
  type Look,
  runPath,
  Section,
  StateMark,
  useCommonText,
  useFormat,
  useSay,
} from '../../../shared';
import { Delta } from '../compare/Delta';
import { type Bases, useBases } from '../queries';
import { useText } from './texts';

/** What the gate only mentions, such as cases that were left out, must not read as a condition that was met. */
function lookOf({ name, variant, verdict }: GateCondition): Look {
  const isNote = verdict === 'pass' && (variant === null || name === 'baseline');
  return isNote ? { color: 'gray', icon: IconInfoSmall } : GATE_LOOK[verdict];
}

export function GateConditions({ run }: { run: Run }): ReactNode {
  const common = useCommonText();
  const say = useSay();
  return (
    <Section title={common('releaseGate')} actions={<GateBadge verdict={run.gate.verdict} />}>
      <Stack component="ul" gap={8} m={0} p={0}>
        {run.gate.conditions.map((condition, index) => (
          <Group component="li" key={index} gap="xs" wrap="nowrap" align="flex-start">
            <StateMark look={lookOf(condition)} label={common(`gate.${condition.verdict}`)} />
            <Text size="sm" miw={0} c={condition.verdict === 'pass' ? 'dimmed' : undefined}>
              {say(condition.message)}
            </Text>
          </Group>
        ))}
      </Stack>
    </Section>
  );
}

interface ChangeRow {
  title: string;
  variant: string;
  base: string;
  delta: number;
  note: string;
}

function useChangeRows(run: Run, { baselineId, previousId, trend }: Bases): ChangeRow[] {
  const t = useText();
  const format = useFormat();
  const numbered = (title: string, id: string): string => {
    const number = trend.find(({ runId }) => runId === id)?.number;
    return number === undefined ? title : `${title} (#${number})`;
  };
  const gated = run.gate.baseline.map(({ runId, variant, baselineVariant, passRateDelta, ...counts }) => ({
    title: runId === run.id ? t('againstVariant', { variant: baselineVariant }) : numbered(t('againstBaseline'), runId),
    variant,
    base: runId === run.id ? 'variant' : 'baseline',
    delta: passRateDelta,
    note: t('paired', counts),
  }));
  const overall = (id: string | undefined, base: string, title: string): ChangeRow[] =>
    run.variants.flatMap(({ label, passRate }) => {
      const points = trend.filter(({ runId }) => runId === id);
      const before = points.length === 1 ? points[0] : points.find(({ variant }) => variant === label);
      if (!before) return [];
      const note = t('overall', { before: format.percent(before.passRate), after: format.percent(passRate) });
      return { title: numbered(title, before.runId), variant: label, base, delta: passRate - before.passRate, note };
    });
  return [
    ...(gated.length > 0 ? gated : overall(baselineId, 'baseline', t('againstBaseline'))),
    ...(previousId === baselineId ? [] : overall(previousId, 'previous', t('againstPrevious'))),
  ];
}

function ChangeRows({ run, bases }: { run: Run; bases: Bases }): ReactNode {
  const t = useText();
  const format = useFormat();
  const rows = useChangeRows(run, bases);
  if (rows.length === 0) {
    return (
      <Text size="sm" c="dimmed">
        {t(run.isBaseline ? 'isBase' : 'noBase')}
      </Text>
    );
  }
  return (
    <Stack gap="sm">
      {rows.map(({ title, variant, base, delta, note }, index) => (
        <Group key={index} justify="space-between" wrap="nowrap" align="flex-start">
          <Box miw={0}>
            <Anchor
              component={Link}
              to={`${runPath(run.id, 'compare')}?${new URLSearchParams({ base, variant })}`}
              fw={600}
            >
              {title}
            </Anchor>
            <Text size="xs" c="dimmed">
              {run.variants.length > 1 ? `${variant} · ${note}` : note}
            </Text>
          </Box>
          <Delta value={delta} size="lg">
            {format.points(delta)}
          </Delta>
        </Group>
      ))}
    </Stack>
  );
}

export function Change({ run }: { run: Run }): ReactNode {
  const t = useText();
  const bases = useBases(run);
  return (
    <Section title={t('change')} aria-busy={!bases}>
      {bases && <ChangeRows run={run} bases={bases} />}
    </Section>
  );
}
