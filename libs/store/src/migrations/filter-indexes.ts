import { sqlMigration } from './sql-migration';

/**
 * Filters and their totals read these instead of whole rows. Postgres keeps long text apart from its rows by itself,
 * and refuses it in an index.
 */
export const FilterIndexes = sqlMigration(
  'FilterIndexes1799080000000',
  `
CREATE INDEX cases_tags ON cases ("suiteId", position, tags, "scenarioKey");
CREATE INDEX run_cases_tags ON run_cases ("runId", position, tags);
CREATE INDEX run_cases_search ON run_cases ("runId", position, search);
CREATE INDEX results_by_case ON results ("runId", "casePosition", "isContext", variant, seq);
`,
  'better-sqlite3',
);
