import { type Command, Option } from 'commander';
import type { Cli } from '../../cli';
import { badInput } from '../../errors';
import { changeProfiles, loadProfiles, profilesPath, requireProfile } from '../../profiles';
import { localTime, table } from '../../text';
import type { Register } from '..';
import { revokeLogin, type SetUpFlags, setUpProfile } from './set-up';

function show(cli: Cli): void {
  const file = loadProfiles();
  const profiles = Object.entries(file.profiles).map(([name, { apiEndpoint, authMethod, tokenExpiresAt = null }]) => ({
    name,
    apiEndpoint,
    authMethod,
    tokenExpiresAt,
  }));
  const { defaultProfile = null } = file;
  const overriddenBy = process.env.PXCHAT_EVALS_BASE_URL ? 'PXCHAT_EVALS_BASE_URL' : null;
  const inUse = overriddenBy ?? (defaultProfile ? `the profile "${defaultProfile}"` : 'the data folder');
  cli.print({ path: profilesPath(), defaultProfile, overriddenBy, profiles }, ({ path }) => [
    `Commands use ${inUse}. Profiles are kept in ${path}.\n`,
    table(
      profiles,
      {
        PROFILE: (one) => one.name,
        DEFAULT: (one) => one.name === defaultProfile,
        SERVER: (one) => one.apiEndpoint,
        AUTH: (one) => one.authMethod,
        EXPIRES: (one) => localTime(one.tokenExpiresAt),
      },
      'There is no profile. "pxeval config init" adds one.',
    ),
  ]);
}

function withServerFlags(command: Command): Command {
  return command
    .option('--url <url>', 'the server, such as https://evals.example.com')
    .option('--no-browser', 'print the address of the login instead of opening it');
}

export const register: Register = (program, cli) => {
  const config = program.command('config').description('saved servers and their keys');
  const chosen = (name: string | undefined): string =>
    name ?? cli.options.profile ?? loadProfiles().defaultProfile ?? 'default';

  config
    .command('show')
    .description('list the profiles, without their keys')
    .action(() => show(cli));

  config
    .command('use [name]')
    .description('choose the default profile')
    .option('--local', 'use the data folder again')
    .action((name: string | undefined, { local }: { local?: boolean }) => {
      if (Boolean(name) === Boolean(local)) {
        throw badInput('Give either a profile or --local.', 'プロファイル名か --local のどちらかを指定してください。');
      }
      changeProfiles((file) => {
        if (name) requireProfile(file, name);
        file.defaultProfile = name;
      });
      show(cli);
    });

  withServerFlags(config.command('init [name]').description('save a server and a key as a profile'))
    .addOption(
      new Option('--auth <method>', 'oauth logs in through the browser')
        .choices(['api-key', 'oauth'])
        .default('api-key'),
    )
    .option('--api-key-stdin', 'read the key from standard input')
    .action((name: string | undefined, flags: SetUpFlags) =>
      setUpProfile(cli, name ?? cli.options.profile ?? 'default', flags),
    );

  withServerFlags(
    config.command('login [name]').description('log in through the browser and the team’s provider'),
  ).action((name: string | undefined, flags: SetUpFlags) =>
    setUpProfile(cli, chosen(name), { ...flags, auth: 'oauth' }),
  );

  config
    .command('logout [name]')
    .description('forget a profile, and revoke its key if that came from a login')
    .action(async (given: string | undefined) => {
      const name = chosen(given);
      await revokeLogin(cli, requireProfile(loadProfiles(), name));
      changeProfiles((file) => {
        Reflect.deleteProperty(file.profiles, name);
        if (file.defaultProfile === name) delete file.defaultProfile;
      });
      show(cli);
    });
};
