const OF_GENERATION = 'generation uuid NOT NULL REFERENCES kb_generations ON DELETE CASCADE';

/** Runs as one transaction. The lock keeps processes that start together from creating the same table. */
export const SCHEMA = `
DO $$ BEGIN
  PERFORM pg_advisory_xact_lock(hashtext('kb_schema'));
  IF to_regclass('kb_generations') IS NOT NULL THEN RETURN; END IF;
  CREATE EXTENSION IF NOT EXISTS vector;

  CREATE TABLE kb_generations (
    id uuid PRIMARY KEY,
    position bigint GENERATED ALWAYS AS IDENTITY,
    status text NOT NULL,
    record json NOT NULL,
    space text,
    lengths int[],
    centre vector
  );
  CREATE UNIQUE INDEX kb_one_indexing ON kb_generations (status) WHERE status = 'running';

  CREATE TABLE kb_files (
    ${OF_GENERATION},
    path text COLLATE "C",
    sha256 text NOT NULL,
    PRIMARY KEY (generation, path)
  );
  CREATE TABLE kb_passages (
    ${OF_GENERATION},
    ordinal int,
    path text NOT NULL,
    hash text COLLATE "C" NOT NULL,
    text text NOT NULL,
    PRIMARY KEY (generation, ordinal)
  );
  CREATE TABLE kb_postings (
    ${OF_GENERATION},
    term text COLLATE "C",
    part int,
    passages int NOT NULL,
    list bytea NOT NULL,
    PRIMARY KEY (generation, term, part)
  );
  CREATE TABLE kb_signatures (
    ${OF_GENERATION},
    ordinal int,
    signature varbit NOT NULL,
    PRIMARY KEY (generation, ordinal)
  );
  CREATE TABLE kb_vectors (
    space text COLLATE "C",
    hash text COLLATE "C",
    vector vector NOT NULL,
    PRIMARY KEY (space, hash)
  );
END $$`;
