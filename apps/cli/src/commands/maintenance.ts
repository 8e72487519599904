import { EXIT } from '../errors';
import type { Register } from '.';

// These work on the data folder itself, so they need no server and start none.
const load = (): Promise<typeof import('../maintenance')> => import('../maintenance');

export const register: Register = (program, cli) => {
  program
    .command('migrate')
    .description('bring the store’s schema up to date, which a start also does')
    .option('--from-sqlite', 'copy the SQLite store into the empty Postgres of EVAL_DATABASE_URL')
    .action(async ({ fromSqlite }: { fromSqlite?: boolean }) => {
      const { migrate, moveToPostgres } = await load();
      if (!fromSqlite) {
        return cli.print(
          await migrate(),
          ({ applied }) => `The store is up to date. Migrations applied: ${applied.length}.`,
        );
      }
      cli.print(await moveToPostgres(cli), ({ rows, from }) => [
        `Copied ${rows} rows to Postgres. Keep EVAL_DATABASE_URL set from now on.`,
        `${from} is left as it was.`,
      ]);
    });

  program
    .command('db-check')
    .description('check the store for damage')
    .action(async () => {
      const problems = await (await load()).check();
      cli.print({ ok: problems.length === 0, problems }, ({ ok }) => (ok ? 'The store is sound.' : problems));
      if (problems.length > 0) process.exitCode = EXIT.gateFailed;
    });

  program
    .command('db-checkpoint')
    .description('move SQLite’s write-ahead log into the database file')
    .action(async () => {
      const ok = await (await load()).checkpoint();
      cli.print({ ok }, () =>
        ok ? 'Everything is in the database.' : 'A reader held part of the log back. Try again.',
      );
      if (!ok) process.exitCode = EXIT.undecided;
    });

  program
    .command('backup')
    .description('copy the store, the data sources and the encryption key, also while a server runs')
    .option('--out <folder>', 'a new folder (default: one under "backups" in the data folder)')
    .action(async ({ out }: { out?: string }) =>
      cli.print({ path: await (await load()).backUp(out) }, ({ path }) => [
        `Backed up to ${path}`,
        'To restore, use a copy of that folder as PXCHAT_HOME, and run "pxeval knowledge index" if agents search.',
      ]),
    );
};
