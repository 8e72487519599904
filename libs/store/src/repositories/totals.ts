import type { Database } from '../database';

export interface Tally {
  name: string;
  count: number;
}

/** Sums over the whole workspace, for monitoring. */
export class Totals {
  constructor(private readonly db: Database) {}

  runsByStatus(): Promise<Tally[]> {
    return this.db.manager.sql`SELECT status AS name, CAST(COUNT(*) AS integer) AS count FROM runs GROUP BY status`;
  }

  /** Grouping by run first follows the index, and so needs no sort of all results. */
  resultsByOutcome(): Promise<Tally[]> {
    return this.db.manager.sql`
      SELECT outcome AS name, CAST(SUM(n) AS double precision) AS count
      FROM (SELECT outcome, COUNT(*) AS n FROM results WHERE outcome IS NOT NULL GROUP BY "runId", outcome) AS by_run
      GROUP BY outcome`;
  }

  spendByPart(): Promise<Tally[]> {
    return this.db.manager.sql`
      SELECT 'agent' AS name, COALESCE(SUM("agentUsd"), 0) AS count FROM runs
      UNION ALL SELECT 'judge', COALESCE(SUM("judgeUsd"), 0) FROM runs`;
  }
}
