import { sqlMigration } from './sql-migration';

export const Automation = sqlMigration(
  'Automation1798849000000',
  `
CREATE TABLE schedules (
  id text PRIMARY KEY, "presetId" text NOT NULL REFERENCES presets ON DELETE CASCADE, recurrence text NOT NULL,
  enabled boolean NOT NULL, "dueAfter" text NOT NULL, "createdAt" text NOT NULL
);
CREATE TABLE firings (
  "scheduleId" text NOT NULL REFERENCES schedules ON DELETE CASCADE, "localDate" text NOT NULL, at text NOT NULL,
  status text NOT NULL, reason text, "runId" text REFERENCES runs, PRIMARY KEY ("scheduleId", "localDate")
);
CREATE TABLE webhooks (
  id text PRIMARY KEY, name text NOT NULL UNIQUE, host text NOT NULL, "sealedUrl" text NOT NULL,
  "sealedSecret" text NOT NULL, events text NOT NULL, "suiteId" text REFERENCES suites, language text NOT NULL,
  "createdAt" text NOT NULL
);
CREATE TABLE deliveries (
  id text PRIMARY KEY, "webhookId" text NOT NULL REFERENCES webhooks ON DELETE CASCADE, event text NOT NULL,
  at text NOT NULL, status text NOT NULL, error text, notice text NOT NULL
);
CREATE INDEX deliveries_by_webhook ON deliveries ("webhookId", at);
CREATE INDEX deliveries_pending ON deliveries (status) WHERE status = 'pending';
`,
);
