import type { ReactNode } from 'react';
import classes from './result.module.css';

interface BlockProps {
  label: ReactNode;
  look?: 'asked' | 'framed';
  aside?: ReactNode;
  children: ReactNode;
}

/** A labelled piece of a result. */
export function Block({ label, look, aside, children }: BlockProps): ReactNode {
  return (
    <div className={classes.block}>
      <div className={classes.label}>
        <h3>{label}</h3>
        {aside}
      </div>
      <div className={look && classes[look]}>{children}</div>
    </div>
  );
}

/** Something long that few need, behind a line that names it. */
export function Fold({ label, open, children }: { label: ReactNode; open?: boolean; children: ReactNode }): ReactNode {
  return (
    <details className={classes.fold} open={open}>
      <summary>{label}</summary>
      <div>{children}</div>
    </details>
  );
}
