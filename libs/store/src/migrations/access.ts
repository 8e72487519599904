import { sqlMigration } from './sql-migration';

export const Access = sqlMigration(
  'Access1798847000000',
  `
CREATE TABLE users (
  id text PRIMARY KEY, name text NOT NULL, email text UNIQUE, role text NOT NULL,
  "isActive" boolean NOT NULL, "isService" boolean NOT NULL, issuer text, subject text,
  "createdAt" text NOT NULL, "lastSignInAt" text, UNIQUE (issuer, subject)
);
CREATE TABLE credentials (
  id text PRIMARY KEY, kind text NOT NULL, "tokenHash" text NOT NULL UNIQUE, "userId" text NOT NULL REFERENCES users,
  name text NOT NULL, role text NOT NULL, scope text NOT NULL, "keyId" text, challenge text,
  "createdBy" text NOT NULL REFERENCES users, "createdAt" text NOT NULL,
  "lastUsedAt" text, "expiresAt" text, "revokedAt" text
);
`,
);
