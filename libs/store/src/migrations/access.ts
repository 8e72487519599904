import { sqlMigration } from './sql-migration';

export const Access = sqlMigration(
  'Access1798847000000',
  `
CREATE TABLE users (id text PRIMARY KEY, name text NOT NULL, role text NOT NULL, "createdAt" text NOT NULL);
CREATE TABLE credentials (
  id text PRIMARY KEY, kind text NOT NULL, "tokenHash" text NOT NULL UNIQUE, "userId" text NOT NULL REFERENCES users,
  name text NOT NULL, role text NOT NULL, scope text NOT NULL, "parentId" text,
  "createdAt" text NOT NULL, "expiresAt" text, "revokedAt" text
);
`,
);
