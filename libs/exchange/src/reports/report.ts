import type { Comparison, Manifest, Result, Run } from '@pxchat/contracts';

export interface Report {
  run: Run;
  manifest: Manifest;
  /** How many results have a review. */
  reviewed: number;
  comparisons: Comparison[];
  /** Starts from the first result each time that it is called. */
  results(): AsyncIterable<Result>;
}
