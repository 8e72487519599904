import { Anchor, Select, Text } from '@mantine/core';
import { DEFAULT_GATE, type Suite } from '@pxchat/contracts';
import { lazy, Suspense, type ReactNode } from 'react';
import { Link } from 'react-router';
import { Loaded, Loading, Section, useCommonText, usePresets, useUrlState } from '../../shared';
import { useTrend } from '../runs/queries';
import { useText } from './texts';

// The chart library is larger than the rest of the page, which should not wait for it.
const TrendChart = lazy(async () => ({ default: (await import('./TrendChart')).TrendChart }));

/** Stands for "no preset". A name cannot begin with a space. */
const NONE = ' ';

/** One preset at a time: runs of different presets ask different things, and a line between them would mislead. */
export function Trend({ suite }: { suite: Suite }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const url = useUrlState();
  const trend = useTrend(suite.slug);
  const groups = Map.groupBy(trend.data ?? [], ({ preset }) => preset ?? NONE);
  const names = [...groups.keys()];
  const name = url.oneOf('preset', names) ?? trend.data?.at(-1)?.preset ?? NONE;
  const preset = usePresets().data?.find((one) => one.suite === suite.slug && one.name === name);
  const required = preset?.settings.gate?.minPassRate ?? suite.gate.minPassRate ?? DEFAULT_GATE.minPassRate;
  const points = groups.get(name);
  const actions = (
    <>
      {names.length > 1 && (
        <Select
          aria-label={common('preset')}
          size="xs"
          allowDeselect={false}
          data={names.map((value) => ({ value, label: value === NONE ? t('noPreset') : value }))}
          value={name}
          onChange={(value) => url.set({ preset: value })}
        />
      )}
      <Anchor component={Link} to={`/evals/runs?${new URLSearchParams({ suite: suite.slug })}`}>
        {t('allRuns')}
      </Anchor>
    </>
  );
  return (
    <Section title={t('trend')} description={t('trendLead')} actions={points && actions}>
      <Loaded query={trend}>
        {() =>
          points ? (
            <Suspense fallback={<Loading />}>
              <TrendChart points={points} required={required} />
            </Suspense>
          ) : (
            <Text size="sm" c="dimmed">
              {t('noTrend')}
            </Text>
          )
        }
      </Loaded>
    </Section>
  );
}
