import { sqlMigration } from './sql-migration';

export const Workspace = sqlMigration(
  'Workspace1798848000000',
  `
CREATE TABLE settings (name text PRIMARY KEY, value text);
CREATE TABLE models (
  id text PRIMARY KEY, name text NOT NULL UNIQUE, settings text NOT NULL, "apiKeyEnv" text, "sealedKey" text,
  "createdAt" text NOT NULL
);
CREATE TABLE criteria_sets (
  id text PRIMARY KEY, name text NOT NULL UNIQUE, "isDefault" boolean NOT NULL, criteria text NOT NULL,
  "updatedAt" text NOT NULL
);
CREATE TABLE agents (id text PRIMARY KEY, name text NOT NULL UNIQUE, "isDefault" boolean NOT NULL, "createdAt" text NOT NULL);
CREATE TABLE agent_branches (
  id text PRIMARY KEY, "agentId" text NOT NULL REFERENCES agents, name text NOT NULL, "baseVersion" integer NOT NULL,
  "createdAt" text NOT NULL, "closedAt" text
);
CREATE UNIQUE INDEX agent_branches_open ON agent_branches ("agentId", name) WHERE "closedAt" IS NULL;
CREATE TABLE agent_versions (
  "agentId" text NOT NULL REFERENCES agents, version integer NOT NULL, "branchId" text REFERENCES agent_branches,
  setup text NOT NULL, "createdBy" text, "createdAt" text NOT NULL, PRIMARY KEY ("agentId", version)
);
CREATE TABLE signals (name text PRIMARY KEY, description text NOT NULL, "isActive" boolean NOT NULL, "createdAt" text NOT NULL);

CREATE TABLE suites (
  id text PRIMARY KEY, slug text NOT NULL UNIQUE, name text NOT NULL, description text, gate text NOT NULL,
  "baselineRunId" text, "createdAt" text NOT NULL
);
CREATE TABLE cases (
  id text PRIMARY KEY, "suiteId" text NOT NULL REFERENCES suites, position integer NOT NULL, "caseKey" text NOT NULL,
  "caseType" text NOT NULL, "workflowStatus" text NOT NULL, source text, "sourceStatus" text,
  "scenarioKey" text, "scenarioTurn" integer, "isReleaseCritical" boolean NOT NULL, tags text NOT NULL,
  revision integer NOT NULL, "createdAt" text NOT NULL, "updatedAt" text NOT NULL, search text NOT NULL, content text NOT NULL,
  UNIQUE ("suiteId", "caseKey"), UNIQUE ("suiteId", position)
);
CREATE INDEX cases_by_status ON cases ("suiteId", "workflowStatus", position);
CREATE INDEX cases_by_scenario ON cases ("suiteId", "scenarioKey", "scenarioTurn") WHERE "scenarioKey" IS NOT NULL;
CREATE TABLE scenarios (
  "suiteId" text NOT NULL REFERENCES suites, "scenarioKey" text NOT NULL, name text, target text, tags text NOT NULL,
  PRIMARY KEY ("suiteId", "scenarioKey")
);
CREATE TABLE presets (
  id text PRIMARY KEY, "suiteId" text NOT NULL REFERENCES suites, name text NOT NULL, settings text NOT NULL,
  "baselineRunId" text, "updatedAt" text NOT NULL, UNIQUE ("suiteId", name)
);

CREATE TABLE runs (
  id text PRIMARY KEY, position integer NOT NULL UNIQUE, "suiteId" text NOT NULL REFERENCES suites, number integer NOT NULL,
  status text NOT NULL, "stopReason" text, "waitingUntil" text, description text, "presetId" text, "presetName" text,
  "scheduleId" text, "rejudgeOf" text REFERENCES runs, "createdBy" text REFERENCES users, "isArchived" boolean NOT NULL,
  mode text NOT NULL, lang text NOT NULL, grading text NOT NULL, "plannedPerVariant" integer NOT NULL,
  concurrency integer NOT NULL, "budgetUsd" double precision,
  "agentUsd" double precision NOT NULL, "judgeUsd" double precision NOT NULL,
  "isAgentCostKnown" boolean NOT NULL, "isJudgeCostKnown" boolean NOT NULL, "hasRetriedTransient" boolean NOT NULL,
  "firstEnd" text, "createdAt" text NOT NULL, "startedAt" text, "finishedAt" text,
  search text NOT NULL, summary text, manifest text NOT NULL,
  UNIQUE ("suiteId", number)
);
CREATE INDEX runs_by_status ON runs (status);
CREATE TABLE run_baselines ("runId" text PRIMARY KEY REFERENCES runs, figures text NOT NULL);
CREATE TABLE run_cases (
  "runId" text NOT NULL REFERENCES runs, position integer NOT NULL, "caseId" text NOT NULL, "caseKey" text NOT NULL,
  "contentHash" text NOT NULL, cluster text, "isReleaseCritical" boolean NOT NULL, tags text NOT NULL,
  search text NOT NULL, frozen text NOT NULL,
  PRIMARY KEY ("runId", position), UNIQUE ("runId", "caseKey")
);
CREATE TABLE results (
  "runId" text NOT NULL REFERENCES runs, seq integer NOT NULL, id text NOT NULL UNIQUE, conversation integer NOT NULL,
  "casePosition" integer NOT NULL, variant integer NOT NULL, sample integer NOT NULL, "isContext" boolean NOT NULL,
  stage text NOT NULL, attempt double precision NOT NULL, outcome text, "machineOutcome" text, "judgeVerdict" text,
  "isTransient" boolean NOT NULL, "isSpotCheck" boolean NOT NULL, reviews text, digest text,
  PRIMARY KEY ("runId", seq), UNIQUE ("runId", "casePosition", variant, sample)
);
CREATE INDEX results_by_outcome ON results ("runId", outcome, variant, seq) WHERE outcome IS NOT NULL;
CREATE INDEX results_exceptions ON results ("runId", seq, "isContext")
  WHERE outcome IN ('fail', 'error', 'unscored') OR reviews IS NOT NULL;
CREATE INDEX results_spot_checked ON results ("runId") WHERE "isSpotCheck";
CREATE TABLE result_turns ("runId" text NOT NULL, seq integer NOT NULL, turn text NOT NULL, PRIMARY KEY ("runId", seq));
CREATE TABLE result_grades ("runId" text NOT NULL, seq integer NOT NULL, grade text NOT NULL, PRIMARY KEY ("runId", seq));
CREATE TABLE run_shares (
  "runId" text NOT NULL, "workerId" text NOT NULL, slots integer NOT NULL, "expiresAt" text NOT NULL,
  PRIMARY KEY ("runId", "workerId")
);
`,
);
