import { Anchor, Button, Group, Stack, Text, Title } from '@mantine/core';
import { Axis, type Counts, type Manifest, type Run, type VariantSummary } from '@pxchat/contracts';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { api, Bars, Loaded, read, runPath, Section, useCommonText, useFormat, type BarRow } from '../../../shared';
import { LIVE } from '../queries';
import { useText as useResultText } from '../results/texts';
import { useText } from './texts';

const FIRST_TAGS = 5;
const MORE_TAGS = 40;
const MAX_FLAKY = 12;
const MAX_POWERS = 5;

function filtered(run: Run, filter: Record<string, string>, tab = 'results'): string {
  return `${runPath(run.id, tab)}?${new URLSearchParams(filter)}`;
}

/** A bar for each variant, as a share of `whole`. */
function barsOf(
  run: Run,
  valueOf: (variant: VariantSummary) => number | null | undefined,
  whole: number,
  write: (value: number) => string,
): BarRow['bars'] {
  return run.variants
    .map(valueOf)
    .map((value) =>
      typeof value === 'number' ? { share: whole && value / whole, text: write(value) } : { share: 0, text: '–' },
    );
}

export function Failures({ run }: { run: Run }): ReactNode {
  const t = useText();
  const causeText = useResultText();
  const format = useFormat();
  const failures = useQuery({
    queryKey: [LIVE, run.id, 'failures'],
    queryFn: () => read(api.GET('/api/runs/{id}/failures', { params: { path: { id: run.id } } })),
  });
  return (
    <Section title={t('failures')} description={t('failuresLead')}>
      <Loaded query={failures}>
        {({ causes }) =>
          causes.length === 0 ? (
            <Text size="sm" c="dimmed">
              {t('noFailures')}
            </Text>
          ) : (
            <Bars
              rows={causes.map(({ cause, count }) => ({
                label: causeText(`cause.${cause}`),
                to: filtered(run, { cause }),
                bars: [
                  {
                    share: count / (causes[0]?.count ?? 1),
                    text: format.number(count),
                    color: cause === 'error' ? 'orange' : cause === 'unscored' ? 'violet' : 'red',
                  },
                ],
              }))}
            />
          )
        }
      </Loaded>
    </Section>
  );
}

export function Tags({ run }: { run: Run }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const [shown, setShown] = useState(FIRST_TAGS);
  const weakestFirst = run.variants.flatMap(({ tags }) => tags).sort((a, b) => a.passRate - b.passRate);
  const tags = [...new Set(weakestFirst.map(({ tag }) => tag))];
  if (tags.length === 0) return null;
  const rows = tags.slice(0, shown).map((tag) => ({
    label: tag,
    to: filtered(run, { tag }),
    bars: barsOf(run, (variant) => variant.tags.find((one) => one.tag === tag)?.passRate, 1, format.percent),
  }));
  return (
    <Section
      title={t('tags')}
      description={t('tagsLead')}
      actions={
        tags.length > shown && (
          <Button variant="subtle" size="compact-xs" onClick={() => setShown(shown + MORE_TAGS)}>
            {common('showMore')}
          </Button>
        )
      }
    >
      <Bars rows={rows} />
    </Section>
  );
}

export function Axes({ run, manifest }: { run: Run; manifest: Manifest }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  if (run.variants.every(({ meanScores }) => !meanScores)) return null;
  const rows = Axis.options.map((axis) => ({
    label: common(`axis.${axis}`),
    mark: manifest.criteria.minScores[axis] > 1 ? manifest.criteria.minScores[axis] / 5 : undefined,
    bars: barsOf(
      run,
      ({ meanScores }) => meanScores?.[axis],
      5,
      (score) => format.number(score, 2),
    ),
  }));
  return (
    <Section title={t('axes')} description={t('axesLead')}>
      <Bars rows={rows} />
    </Section>
  );
}

export function Speed({ run }: { run: Run }): ReactNode {
  const t = useText();
  const format = useFormat();
  if (run.variants.every(({ latencyMs }) => !latencyMs)) return null;
  const slowest = Math.max(...run.variants.flatMap(({ latencyMs }) => Object.values(latencyMs ?? {})));
  const times = (['p50', 'mean', 'p95'] as const).map((measure) => ({
    label: t(`${measure}Row`),
    bars: barsOf(run, ({ latencyMs }) => latencyMs?.[measure], slowest, format.duration),
  }));
  const perThousand = (usd: number | null, { passed, failed, unscored }: Counts): number | null =>
    usd === null || passed + failed + unscored === 0 ? null : (1000 * usd) / (passed + failed + unscored);
  const agentCost = ({ agentUsd, counts }: VariantSummary): number | null => perThousand(agentUsd, counts);
  // The judge's cost is known only for the run as a whole.
  const judgeCost = run.variants.length === 1 ? perThousand(run.cost.judgeUsd, run.counts) : null;
  const dearest = Math.max(judgeCost ?? 0, ...run.variants.map((variant) => agentCost(variant) ?? 0));
  const costs = [
    { label: t('agentCost'), bars: barsOf(run, agentCost, dearest, format.usd) },
    ...(judgeCost ? [{ label: t('judgeCost'), bars: barsOf(run, () => judgeCost, dearest, format.usd) }] : []),
  ];
  return (
    <Section title={t('speed')} description={t('speedLead')}>
      <Bars rows={[...times, ...costs]} />
    </Section>
  );
}

export function Stability({ run }: { run: Run }): ReactNode {
  const t = useText();
  const format = useFormat();
  if (run.samples === 1) return null;
  const powers = Array.from({ length: run.samples }, (_, index) => index + 1).filter(
    (k) => k < MAX_POWERS || k === run.samples,
  );
  const flaky = [...new Set(run.variants.flatMap(({ flakyCases }) => flakyCases))];
  return (
    <Section title={t('stability')} description={t('stabilityLead')}>
      <Stack gap="md">
        <Bars
          rows={powers.map((k) => ({
            label: `pass^${k}`,
            bars: barsOf(run, ({ passPowK }) => passPowK[k - 1], 1, format.percent),
          }))}
        />
        <div>
          <Title order={3}>{flaky.length > 0 ? t('flaky', { count: flaky.length }) : t('noFlaky')}</Title>
          <Group gap="0 14px">
            {flaky.slice(0, MAX_FLAKY).map((caseKey) => (
              <Anchor key={caseKey} component={Link} to={filtered(run, { case: caseKey }, 'matrix')} py={2}>
                {caseKey}
              </Anchor>
            ))}
            {flaky.length > MAX_FLAKY && (
              <Anchor component={Link} to={filtered(run, { show: 'different' }, 'matrix')}>
                +{format.number(flaky.length - MAX_FLAKY)}
              </Anchor>
            )}
          </Group>
        </div>
      </Stack>
    </Section>
  );
}
