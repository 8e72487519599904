import { type ReactNode, useEffect, useRef } from 'react';
import { useLocation } from 'react-router';
import classes from './shared.module.css';

/** The parts of one thing, each with its own address. Its children are `NavLink`s. */
export function TabBar({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const bar = useRef<HTMLElement>(null);
  const { pathname } = useLocation();
  // On a phone the tabs scroll sideways, and the current one may lie beyond the edge.
  useEffect(() => {
    const current = bar.current?.querySelector<HTMLElement>('[aria-current]');
    if (current) bar.current?.scrollTo({ left: current.offsetLeft - 120 });
  }, [pathname]);
  return (
    <nav ref={bar} aria-label={label} className={classes.tabs}>
      {children}
    </nav>
  );
}
