import { sqlMigration } from './sql-migration';

export const PromptSets = sqlMigration(
  'PromptSets1798850000000',
  `
CREATE TABLE prompt_sets (
  "suiteId" text PRIMARY KEY REFERENCES suites ON DELETE CASCADE, "agentId" text NOT NULL REFERENCES agents,
  slug text NOT NULL, "isArchived" boolean NOT NULL, "updatedAt" text NOT NULL, UNIQUE ("agentId", slug)
);
CREATE TABLE expired_runs ("runId" text PRIMARY KEY REFERENCES runs, "isErased" boolean NOT NULL);
`,
);
