import type { Comparison, Manifest, Result, Run } from '@pxchat/contracts';

export interface Report {
  run: Run;
  manifest: Manifest;
  comparisons: Comparison[];
  /** Starts from the first result each time that it is called. */
  results(): AsyncIterable<Result>;
}
