import type { CSSProperties, ReactNode } from 'react';
import type { Look } from '../../../shared';
import classes from './run.module.css';

/** A card in the colour of a verdict. */
export function Banner({ look, label, children }: { look: Look; label: string; children: ReactNode }): ReactNode {
  const style = { '--tone': `var(--mantine-color-${look.color}-5)` } as CSSProperties;
  return (
    <section aria-label={label} className={classes.banner} style={style}>
      {children}
    </section>
  );
}

interface FindingProps {
  look: Look;
  headline: string;
  children: ReactNode;
}

/** A verdict in words, with its reason. A screen reader hears it when it changes. */
export function Finding({ look, headline, children }: FindingProps): ReactNode {
  return (
    <div className={classes.finding} aria-live="polite">
      <look.icon aria-hidden stroke={2.6} style={{ background: `var(--mantine-color-${look.color}-7)` }} />
      <p>
        <strong>{headline}</strong> {children}
      </p>
    </div>
  );
}
