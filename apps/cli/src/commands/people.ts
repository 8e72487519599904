import { type ApiClient, read } from '@pxchat/client';
import type { Person, PersonEdit, Role, SignInLink } from '@pxchat/contracts';
import { Option } from 'commander';
import { badInput } from '../errors';
import { clearable, orNull } from '../options';
import { localTime, table } from '../text';
import type { Register } from '.';

export function roleOption(): Option {
  return new Option('--role <role>', 'what it may do').choices(['viewer', 'querier', 'admin'] satisfies Role[]);
}

/** The one item that an id, or else a name, stands for. */
export function pickOne<Item extends { id: string }>(
  items: Item[],
  given: string,
  isNamed: (item: Item) => boolean,
): Item {
  const matches = items.filter(isNamed);
  const match = items.find(({ id }) => id === given) ?? (matches.length === 1 ? matches[0] : undefined);
  if (match) return match;
  const ids = matches.map(({ id }) => id).join(', ');
  throw ids
    ? badInput(
        `"${given}" fits several. Give one of these ids: ${ids}`,
        `「${given}」は複数あります。ID で指定してください: ${ids}`,
      )
    : badInput(`"${given}" is not in the list.`, `「${given}」は一覧にありません。`);
}

export async function findPerson(api: ApiClient, given: string): Promise<Person> {
  const people = await read(api.GET('/api/people'));
  return pickOne(people, given, ({ name, email }) => name === given || email === given.toLowerCase());
}

function peopleTable(people: Person[]): string {
  return table(people, {
    NAME: (person) => person.name,
    EMAIL: (person) => person.email,
    ROLE: (person) => (person.isOwner ? 'admin (owner)' : person.role),
    ACTIVE: (person) => person.isActive,
    'LAST SIGN-IN': (person) => localTime(person.lastSignInAt),
    ID: (person) => person.id,
  });
}

function linkLines({ url, expiresAt }: SignInLink): string[] {
  return [`This sign-in link works once, until ${localTime(expiresAt)}:`, url];
}

export const register: Register = (program, cli) => {
  const people = program
    .command('people')
    .description('who can use the workspace; a person is a name, email address or id');
  const change = async (given: string, body: PersonEdit): Promise<void> => {
    const api = await cli.api();
    const { id } = await findPerson(api, given);
    cli.print(await read(api.PATCH('/api/people/{id}', { params: { path: { id } }, body })), (one) =>
      peopleTable([one]),
    );
  };

  people
    .command('list')
    .description('list people')
    .action(async () => cli.print(await read((await cli.api()).GET('/api/people')), peopleTable));

  people
    .command('add <name>')
    .description('add a person and print their one-time sign-in link')
    .addOption(roleOption().default('viewer'))
    .option('--email <address>', 'lets them sign in through the team’s provider')
    .action(async (name: string, { role, email }: { role: Role; email?: string }) => {
      const added = await read((await cli.api()).POST('/api/people', { body: { name, role, email } }));
      cli.print(added, ({ link }) => [`Added ${added.name} as ${role}.`, ...linkLines(link)]);
    });

  people
    .command('edit <person>')
    .description('change a person')
    .option('--name <name>')
    .option('--email <address>', '"none" clears it', clearable(String))
    .addOption(roleOption())
    .action((given: string, { name, email, role }: PersonEdit) => change(given, { name, role, email: orNull(email) }));

  people
    .command('deactivate <person>')
    .description('end a person’s access, with their personal keys and sessions')
    .action((given: string) => change(given, { isActive: false }));

  people
    .command('reactivate <person>')
    .description('let a person sign in again')
    .action((given: string) => change(given, { isActive: true }));

  people
    .command('link [person]')
    .description('print a one-time sign-in link, for yourself unless a person is named')
    .action(async (given: string | undefined) => {
      const api = await cli.api();
      const request = given
        ? api.POST('/api/people/{id}/sign-in-links', { params: { path: { id: (await findPerson(api, given)).id } } })
        : api.POST('/api/sign-in-links');
      cli.print(await read(request), linkLines);
    });
};
