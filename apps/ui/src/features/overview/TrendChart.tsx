import { Group, Paper, Stack, Text } from '@mantine/core';
import type { TrendPoint } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { Area, CartesianGrid, ComposedChart, Line, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import { GateBadge, OfflineBadge, runPath, seriesColor, SeriesName, useFormat } from '../../shared';
import { useText } from './texts';

const DASHES = [undefined, '6 3', '2 3', '10 3 2 3'];
const AXIS = { axisLine: false, tickLine: false, tick: { fontSize: 12, fill: 'var(--mantine-color-dimmed)' } };

/** One run, with a point for each of its variants. */
interface Row {
  name: string;
  points: TrendPoint[];
}

function RunTip({ row, variants }: { row: Row | undefined; variants: string[] }): ReactNode {
  const format = useFormat();
  const first = row?.points[0];
  if (!first) return null;
  return (
    <Paper withBorder shadow="md" p="xs" fz="xs">
      <Stack gap={6}>
        <Group gap="xs">
          <b>{row.name}</b>
          {format.dateTime(first.createdAt)}
          <GateBadge verdict={first.gate} />
        </Group>
        {row.points.map(({ variant, passRate, interval }) => (
          <Group key={variant} gap="xs">
            <SeriesName index={variants.indexOf(variant)}>{variant}</SeriesName>
            <b>{format.percent(passRate)}</b>
            {format.interval(interval)}
          </Group>
        ))}
      </Stack>
    </Paper>
  );
}

export function TrendChart({ points, required }: { points: TrendPoint[]; required: number }): ReactNode {
  const t = useText();
  const format = useFormat();
  const navigate = useNavigate();
  const rows: Row[] = [...Map.groupBy(points, ({ number }) => `#${number}`)].map(([name, points]) => ({
    name,
    points,
  }));
  const variants = [...new Set(points.map(({ variant }) => variant))];
  const lowest = Math.min(required, ...points.map(({ interval: [low = 0] }) => low));
  const ticks = [0, 0.2, 0.4, 0.6, 0.8, 1].filter((tick) => tick + 0.2 > lowest);

  const series = (variant: string, index: number): ReactNode[] => {
    const color = `var(--mantine-color-${seriesColor(index)}-5)`;
    const of = (row: Row): TrendPoint | undefined => row.points.find((point) => point.variant === variant);
    const shared = { connectNulls: true, isAnimationActive: false };
    // A band needs two points, so a variant that ran once gets its interval as a stroke.
    const [only, ...others] = points.filter((point) => point.variant === variant);
    const [low, high] = only?.interval ?? [];
    const x = `#${only?.number}`;
    return [
      others.length > 0 ? (
        <Area
          key={`band ${variant}`}
          {...shared}
          dataKey={(row: Row) => of(row)?.interval}
          stroke="none"
          fill={color}
          fillOpacity={0.16}
          activeDot={false}
        />
      ) : (
        <ReferenceLine
          key={`band ${variant}`}
          segment={[
            { x, y: low },
            { x, y: high },
          ]}
          stroke={color}
          strokeWidth={12}
          strokeOpacity={0.2}
        />
      ),
      <Line
        key={variant}
        {...shared}
        dataKey={(row: Row) => of(row)?.passRate}
        stroke={color}
        strokeWidth={2}
        strokeDasharray={DASHES[index % DASHES.length]}
        dot={{ r: 4, fill: color, strokeWidth: 0 }}
      />,
    ];
  };
  return (
    <Stack gap="xs">
      <ComposedChart
        responsive
        data={rows}
        aria-label={t('trend')}
        style={{ width: '100%', height: 220, cursor: 'pointer' }}
        margin={{ top: 8, right: 8, bottom: 0, left: 0 }}
        onClick={({ activeLabel }) => {
          const id = rows.find(({ name }) => name === activeLabel)?.points[0]?.runId;
          if (id) void navigate(runPath(id));
        }}
      >
        <CartesianGrid vertical={false} stroke="var(--app-line)" />
        <XAxis {...AXIS} dataKey="name" padding={{ left: 16, right: 16 }} minTickGap={16} />
        <YAxis {...AXIS} width={44} domain={[ticks[0] ?? 0, 1]} ticks={ticks} tickFormatter={format.percent} />
        <ReferenceLine y={required} stroke="var(--mantine-color-dimmed)" strokeDasharray="4 4" />
        <Tooltip
          isAnimationActive={false}
          cursor={{ stroke: 'var(--app-line)' }}
          content={({ label }) => <RunTip row={rows.find(({ name }) => name === label)} variants={variants} />}
        />
        {variants.flatMap(series)}
      </ComposedChart>
      <Group gap="4px 16px" fz="xs">
        {variants.map((variant, index) => (
          <Group key={variant} gap={6}>
            <SeriesName index={index}>{variant}</SeriesName>
            {points.some((point) => point.variant === variant && point.usesOfflineModel) && <OfflineBadge />}
          </Group>
        ))}
        <Text size="xs" c="dimmed" ml="auto">
          <span aria-hidden>- - </span>
          {t('required', { rate: format.percent(required) })}
        </Text>
      </Group>
    </Stack>
  );
}
