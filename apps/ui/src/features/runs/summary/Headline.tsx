import { Anchor, Group, Stack, Table, Text } from '@mantine/core';
import {
  COUNT_OF,
  type Counts,
  type Manifest,
  OFFLINE,
  Outcome,
  type Run,
  type VariantSummary,
} from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import {
  DataTable,
  Figure,
  IntervalPlot,
  OfflineBadge,
  OUTCOME_LOOK,
  OutcomeBar,
  runCost,
  runPath,
  Section,
  seriesColor,
  SeriesName,
  StateMark,
  useCommonText,
  useFormat,
} from '../../../shared';
import { finishedOf } from '../queries';
import classes from './summary.module.css';
import { useText } from './texts';

interface Props {
  run: Run;
  manifest: Manifest;
}

/** Until a run stops, its variants have no statistics. Those of a paused one count what is still open as not passed. */
function hasStatistics({ passPowK, counts }: VariantSummary): boolean {
  return passPowK.length > 0 && finishedOf(counts) === counts.planned;
}

function OutcomeLinks({ run, counts, variant }: { run: Run; counts: Counts; variant?: string }): ReactNode {
  const t = useCommonText();
  const format = useFormat();
  return (
    <Group gap="4px 14px">
      {Outcome.options
        .filter((outcome) => outcome === 'pass' || outcome === 'fail' || counts[COUNT_OF[outcome]] > 0)
        .map((outcome) => (
          <Group key={outcome} gap={5} wrap="nowrap">
            <StateMark look={OUTCOME_LOOK[outcome]} size={18} />
            <Anchor
              component={Link}
              to={`${runPath(run.id, 'results')}?${new URLSearchParams({ outcome, ...(variant && { variant }) })}`}
              c="inherit"
              py={2}
            >
              {t(`outcome.${outcome}`)} <b>{format.number(counts[COUNT_OF[outcome]])}</b>
            </Anchor>
          </Group>
        ))}
    </Group>
  );
}

export function Headline({ run, manifest }: Props): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const [variant] = run.variants;
  if (!variant) return null;
  const { passRate, interval, latencyMs } = variant;
  return (
    <Section aria-label={t('figures')} flush>
      <div className={classes.headline}>
        <Stack gap={6}>
          <Group justify="space-between" align="flex-end" gap="0 12px">
            <Figure label={common('passRate')} value={format.percent(passRate)} />
            <Text size="xs" c="dimmed" pb={5}>
              {hasStatistics(variant) ? format.interval(interval) : t('passed', run.counts)}
            </Text>
          </Group>
          {hasStatistics(variant) && (
            <IntervalPlot value={passRate} interval={interval} mark={manifest.gate.minPassRate} color="blue" />
          )}
        </Stack>
        <Stack gap={8}>
          <Text size="xs" c="dimmed" fw={500}>
            {t('outcomes')}
          </Text>
          <OutcomeBar counts={run.counts} size={10} />
          <OutcomeLinks run={run} counts={run.counts} />
        </Stack>
        <Figure
          label={t('cost')}
          value={format.usd(runCost(run))}
          note={t('costParts', { agent: format.usd(run.cost.agentUsd), judge: format.usd(run.cost.judgeUsd) })}
        />
        <Figure
          label={t('latency')}
          value={latencyMs ? format.duration(latencyMs.p50) : '–'}
          note={latencyMs && t('p95', { time: format.duration(latencyMs.p95) })}
        />
      </div>
    </Section>
  );
}

export function Variants({ run, manifest }: Props): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const cost = t('costParts', { agent: format.usd(run.cost.agentUsd), judge: format.usd(run.cost.judgeUsd) });
  return (
    <Section
      title={t('variants')}
      description={t('variantsLead')}
      actions={
        <Text size="xs" c="dimmed">
          {t('cost')}: {cost}
        </Text>
      }
      flush
    >
      <DataTable wraps label={t('variants')} columns={[common('variant'), common('passRate'), t('outcomes')]}>
        {run.variants.map((variant, index) => (
          <Table.Tr key={variant.label}>
            <Table.Td fw={600}>
              <Group gap="xs">
                <SeriesName index={index}>{variant.label}</SeriesName>
                {manifest.variants[index]?.model?.api === OFFLINE && <OfflineBadge />}
              </Group>
            </Table.Td>
            <Table.Td w="40%" data-wide>
              <Group justify="space-between" align="baseline" gap="xs">
                <Text size="lg" fw={650}>
                  {format.percent(variant.passRate)}
                </Text>
                <Text size="xs" c="dimmed">
                  {hasStatistics(variant) ? format.interval(variant.interval) : t('passed', variant.counts)}
                </Text>
              </Group>
              {hasStatistics(variant) ? (
                <IntervalPlot
                  value={variant.passRate}
                  interval={variant.interval}
                  mark={manifest.gate.minPassRate}
                  color={seriesColor(index)}
                />
              ) : (
                <OutcomeBar counts={variant.counts} />
              )}
            </Table.Td>
            <Table.Td>
              <OutcomeLinks run={run} counts={variant.counts} variant={variant.label} />
            </Table.Td>
          </Table.Tr>
        ))}
      </DataTable>
    </Section>
  );
}
