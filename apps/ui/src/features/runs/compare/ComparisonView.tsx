import { Group, Stack, Table, Text } from '@mantine/core';
import { Axis, type Comparison, type Run } from '@pxchat/contracts';
import { IconEqualNot, IconQuestionMark, IconTrendingDown, IconTrendingUp } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import {
  DataTable,
  Facts,
  IntervalPlot,
  OfflineBadge,
  Section,
  useCommonText,
  useFormat,
  useSay,
  type Look,
} from '../../../shared';
import { ResultDrawer } from '../result/ResultDrawer';
import { Finding } from '../run/Banner';
import classes from '../summary/summary.module.css';
import { CaseChanges, type Sides } from './CaseChanges';
import { Delta } from './Delta';
import { ManifestChanges, Unpaired } from './differences';
import { useText } from './texts';

/** `run` is missing where the base is a file. */
export interface BaseSide {
  run: Run | undefined;
  fileName: string | undefined;
}

const LOOKS: Record<Comparison['verdict'] | 'apart', Look> = {
  better: { color: 'green', icon: IconTrendingUp },
  worse: { color: 'red', icon: IconTrendingDown },
  inconclusive: { color: 'gray', icon: IconQuestionMark },
  apart: { color: 'yellow', icon: IconEqualNot },
};

/** Differences smaller than this are rounding noise. */
const NOISE = 1e-9;

interface Measure {
  label: string;
  of: (side: Comparison['base']) => number | null | undefined;
  write: (value: number) => string;
  writeDelta?: (delta: number) => string;
  lowerIsBetter?: boolean;
}

function Measures({ comparison, sides }: { comparison: Comparison; sides: Sides }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const measures: Measure[] = [
    { label: common('passRate'), of: ({ passRate }) => passRate, write: format.percent, writeDelta: format.points },
    {
      label: t('withoutVerdict'),
      of: ({ counts }) => counts.errored + counts.unscored,
      write: format.number,
      lowerIsBetter: true,
    },
    ...Axis.options.map<Measure>((axis) => ({
      label: common(`axis.${axis}`),
      of: ({ meanScores }) => meanScores?.[axis],
      write: (score) => format.number(score, 2),
    })),
    { label: t('cost'), of: ({ agentUsd }) => agentUsd, write: format.usd, lowerIsBetter: true },
    { label: t('latency'), of: ({ meanLatencyMs }) => meanLatencyMs, write: format.duration, lowerIsBetter: true },
  ];
  const row = ({ label, of, write, writeDelta, lowerIsBetter }: Measure): ReactNode => {
    const [before = null, after = null] = [of(comparison.base), of(comparison.candidate)];
    if (before === null && after === null) return null;
    const delta = before === null || after === null ? null : Math.abs(after - before) < NOISE ? 0 : after - before;
    return (
      <Table.Tr key={label}>
        <Table.Td c="dimmed">{label}</Table.Td>
        <Table.Td>{before === null ? '–' : write(before)}</Table.Td>
        <Table.Td>{after === null ? '–' : write(after)}</Table.Td>
        <Table.Td>
          {delta !== null && (
            <Delta value={delta} lowerIsBetter={lowerIsBetter}>
              {writeDelta?.(delta) ?? `${['-', '', '+'][Math.sign(delta) + 1]}${write(Math.abs(delta))}`}
            </Delta>
          )}
        </Table.Td>
      </Table.Tr>
    );
  };
  return (
    <Section title={t('measures')} description={t('measuresLead')} flush>
      <DataTable
        label={t('measures')}
        minWidth={440}
        verticalSpacing={6}
        columns={[t('measure'), sides.base.name, sides.candidate.name, t('difference')]}
      >
        {measures.map(row)}
      </DataTable>
    </Section>
  );
}

function Evidence({ comparison }: { comparison: Comparison }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const { pairs, passRateDelta, interval, pValue, test, detectableDelta, verdict } = comparison;
  const [low = '', high = ''] = interval.map(format.points);
  const reach = 1.1 * Math.max(0.05, ...interval.map(Math.abs));
  const place = (delta: number): number => 0.5 + delta / reach / 2;
  return (
    <Section title={t('paired', { count: pairs })}>
      <Stack gap="md">
        <div>
          <Group justify="space-between" align="baseline" gap="0 12px" mb="sm">
            <Delta value={passRateDelta} size="xl">
              {format.points(passRateDelta)}
            </Delta>
            <Text size="xs" c="dimmed">
              {common('interval', { low, high })}
            </Text>
          </Group>
          <IntervalPlot
            value={place(passRateDelta)}
            interval={interval.map(place)}
            mark={0.5}
            color={LOOKS[verdict].color}
          />
          <Text size="xs" c="dimmed" ta="center" aria-hidden>
            0
          </Text>
        </div>
        <Facts
          items={[
            [t('regressions'), format.number(comparison.regressions.length)],
            [t('improvements'), format.number(comparison.improvements.length)],
            [t('test'), t(`test.${test}`)],
            [t('pValue'), pValue < 0.001 ? `< ${format.number(0.001, 3)}` : format.number(pValue, 3)],
            [
              t('detectable'),
              detectableDelta === null
                ? t('tooFew')
                : common('points', { value: format.number(100 * detectableDelta) }),
            ],
          ]}
        />
      </Stack>
    </Section>
  );
}

export function ComparisonView({
  run,
  base,
  comparison,
}: {
  run: Run;
  base: BaseSide;
  comparison: Comparison;
}): ReactNode {
  const t = useText();
  const say = useSay();
  const verdict = comparison.comparable ? comparison.verdict : 'apart';
  const nameOf = (of: Run, variant: string): string =>
    base.run?.id === run.id ? variant : `${of.suite} #${of.number}${of.variants.length > 1 ? ` · ${variant}` : ''}`;
  const sides: Sides = {
    base: {
      name: base.run ? nameOf(base.run, comparison.base.variant) : (base.fileName ?? t('base.file')),
      runId: base.run?.id,
      variant: comparison.base.variant,
    },
    candidate: {
      name: nameOf(run, comparison.candidate.variant),
      runId: run.id,
      variant: comparison.candidate.variant,
    },
  };
  return (
    <>
      <Section aria-label={t('verdict')} px={{ sm: 4 }}>
        <Finding
          look={LOOKS[verdict]}
          headline={`${sides.base.name} → ${sides.candidate.name}: ${t(`verdict.${verdict}`)}`}
        >
          {say(comparison.sentence)}
        </Finding>
        {base.run?.usesOfflineModel && !run.usesOfflineModel && (
          <Group gap="xs" mt="sm">
            {sides.base.name}
            <OfflineBadge />
          </Group>
        )}
      </Section>
      <CaseChanges kind="regressions" changes={comparison.regressions} sides={sides} />
      <div className={classes.lead}>
        <Measures comparison={comparison} sides={sides} />
        {comparison.comparable && comparison.pairs > 0 && <Evidence comparison={comparison} />}
      </div>
      <CaseChanges kind="improvements" changes={comparison.improvements} sides={sides} />
      <CaseChanges kind="undecided" changes={comparison.undecided} sides={sides} />
      <Unpaired comparison={comparison} />
      <ManifestChanges changes={comparison.manifestChanges} sides={sides} />
      <ResultDrawer run={run} ids={[]} />
    </>
  );
}
