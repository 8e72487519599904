import type { ReactNode } from 'react';
import { Loaded } from '../../../shared';
import { isActive, useManifest, useRun } from '../queries';
import { Axes, Failures, Speed, Stability, Tags } from './breakdowns';
import { Change, GateConditions } from './gate';
import { Headline, Variants } from './Headline';
import { LiveResults } from './LiveResults';
import classes from './summary.module.css';

export function SummaryTab(): ReactNode {
  const run = useRun();
  return (
    <Loaded query={useManifest(run.id)}>
      {(manifest) => (
        <>
          {run.variants.length > 1 ? (
            <Variants run={run} manifest={manifest} />
          ) : (
            <Headline run={run} manifest={manifest} />
          )}
          {isActive(run) ? (
            <LiveResults run={run} />
          ) : (
            <>
              <div className={classes.lead}>
                <GateConditions run={run} />
                <div className={classes.column}>
                  <Change run={run} />
                  <Failures run={run} />
                </div>
              </div>
              <div className={classes.cards}>
                <Tags run={run} />
                <Axes run={run} manifest={manifest} />
                <Speed run={run} />
                <Stability run={run} />
              </div>
            </>
          )}
        </>
      )}
    </Loaded>
  );
}
