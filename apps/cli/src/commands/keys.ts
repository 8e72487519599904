import { read } from '@pxchat/client';
import { type ApiKey, type KeyScope, type Role, say } from '@pxchat/contracts';
import { Option } from 'commander';
import { integer } from '../options';
import { localTime, table } from '../text';
import type { Register } from '.';
import { findPerson, pickOne, roleOption } from './people';

interface KeyFlags {
  role: Role;
  scope: KeyScope;
  person?: string;
  expiresInDays?: number;
}

function keyTable(keys: ApiKey[]): string {
  return table(keys, {
    NAME: (key) => (key.isLocal ? `${key.name} (local key)` : key.name),
    ROLE: (key) => key.role,
    'BELONGS TO': (key) => (key.scope === 'user' ? key.userName : 'organization'),
    STATUS: (key) => key.status,
    'LAST USED': (key) => localTime(key.lastUsedAt),
    EXPIRES: (key) => localTime(key.expiresAt),
    ID: (key) => key.id,
  });
}

export const register: Register = (program, cli) => {
  const keys = program.command('keys').description('API keys');

  keys
    .command('create <name>')
    .description('create a key and print it, this once')
    .addOption(roleOption().makeOptionMandatory())
    .addOption(
      new Option('--scope <scope>', 'an organization key belongs to no person')
        .choices(['user', 'organization'])
        .default('user'),
    )
    .option('--person <person>', 'make it for someone else: a name, email address or id')
    .option('--expires-in-days <n>', 'it never expires otherwise', integer)
    .action(async (name: string, { role, scope, person, expiresInDays }: KeyFlags) => {
      const api = await cli.api();
      const personId = person === undefined ? undefined : (await findPerson(api, person)).id;
      const key = await read(api.POST('/api/keys', { body: { name, role, scope, personId, expiresInDays } }));
      if (!cli.wantsJson)
        cli.note(say('Keep this key. It is not shown again.', 'このキーは再表示できません。保管してください。'));
      cli.print(key, ({ token }) => token);
    });

  keys
    .command('list')
    .description('list your keys; an admin gets everyone’s')
    .action(async () => cli.print(await read((await cli.api()).GET('/api/keys')), keyTable));

  keys
    .command('revoke <key>')
    .description('stop a key, by name or id, with the links and sessions that came from it')
    .action(async (given: string) => {
      const api = await cli.api();
      const { id } = pickOne(
        await read(api.GET('/api/keys')),
        given,
        (key) => key.name === given && key.status === 'active',
      );
      cli.print(await read(api.DELETE('/api/keys/{id}', { params: { path: { id } } })), (key) => keyTable([key]));
    });
};
