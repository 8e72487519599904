import { Anchor, Group, type MantineColor } from '@mantine/core';
import { Fragment, type CSSProperties, type ReactNode } from 'react';
import { Link, type To } from 'react-router';
import classes from './charts.module.css';

const SERIES: MantineColor[] = ['blue', 'orange', 'teal', 'violet', 'yellow', 'gray'];

export function seriesColor(index: number): MantineColor {
  return SERIES[index % SERIES.length] ?? 'blue';
}

/** A variant's letter, which names it in every chart so that its colour never has to. */
export function SeriesKey({ index }: { index: number }): ReactNode {
  const style = { background: `var(--mantine-color-${seriesColor(index)}-7)` };
  return (
    <span className={classes.key} style={style}>
      {String.fromCharCode(65 + index)}
    </span>
  );
}

export function SeriesName({ index, children }: { index: number; children: string }): ReactNode {
  return (
    <Group component="span" gap={6} wrap="nowrap" align="baseline">
      <SeriesKey index={index} />
      <span className={classes.name}>{children}</span>
    </Group>
  );
}

function percent(share: number): string {
  return `${100 * Math.min(1, Math.max(0, share))}%`;
}

export interface BarRow {
  label: string;
  to?: To;
  /** One for each series. `share` is the bar's length, from 0 to 1. */
  bars: { share: number; text: string; color?: MantineColor }[];
  /** Where a line marks the threshold. */
  mark?: number;
}

/** A bar chart that is also readable as text. */
export function Bars({ rows }: { rows: BarRow[] }): ReactNode {
  return (
    <dl className={classes.bars}>
      {rows.map(({ label, to, bars, mark }) => (
        <Fragment key={label}>
          <dt title={label} style={{ gridRow: `span ${bars.length}` }}>
            {to ? (
              <Anchor component={Link} to={to}>
                {label}
              </Anchor>
            ) : (
              label
            )}
          </dt>
          {bars.map(({ share, text, color }, index) => (
            <dd key={index}>
              <span>{bars.length > 1 && <SeriesKey index={index} />}</span>
              <span className={classes.track}>
                <span
                  className={classes.fill}
                  style={{ width: percent(share), background: `var(--mantine-color-${color ?? seriesColor(index)}-5)` }}
                />
                {mark !== undefined && <span className={classes.mark} style={{ left: percent(mark) }} />}
              </span>
              <span className={classes.value}>{text}</span>
            </dd>
          ))}
        </Fragment>
      ))}
    </dl>
  );
}

interface IntervalPlotProps {
  /** All positions are shares of the width, from 0 to 1. */
  value: number;
  interval: number[];
  mark?: number;
  color: MantineColor;
}

/** An estimate with its interval, against a reference line. The same figures must stand beside it as text. */
export function IntervalPlot({ value, interval: [low = 0, high = 1], mark, color }: IntervalPlotProps): ReactNode {
  return (
    <div aria-hidden className={classes.plot} style={{ '--tone': `var(--mantine-color-${color}-5)` } as CSSProperties}>
      <span className={classes.interval} style={{ left: percent(low), width: percent(high - low) }} />
      {mark !== undefined && <span className={classes.mark} style={{ left: percent(mark) }} />}
      <span className={classes.estimate} style={{ left: percent(value) }} />
    </div>
  );
}
