import { read } from '@pxchat/client';
import { type Agent, type DiffQuery, say, type SetupEdit, type SetupQuery, type SetupSource } from '@pxchat/contracts';
import type { Cli } from '../cli';
import { problemLine } from '../errors';
import { readText } from '../files';
import { addBranchCommands } from '../omni/branch-commands';
import { integer } from '../options';
import { readPages } from '../pages';
import { localTime, table } from '../text';
import type { Register } from '.';

const FILE = ['--file <file>', 'the setup in YAML or JSON; "-" is standard input'] as const;
const BRANCH = ['--branch <name>', 'a branch in place of the main line'] as const;

function agentTable(agents: Agent[]): string {
  return table(agents, {
    NAME: ({ name, isDefault }) => (isDefault ? `${name} (default)` : name),
    VERSION: ({ version }) => version,
    MODEL: ({ kind, model }) => (kind === 'pi' ? (model ?? '(default)') : `(external, ${kind})`),
    BRANCHES: ({ branches }) => branches.map(({ name }) => name),
    TOOLS: ({ tools }) => tools,
  });
}

/** What was saved may still be unable to run, as when its tables have not been uploaded. */
async function noteIssues(cli: Cli, agent: string, branch?: string): Promise<void> {
  const api = await cli.api();
  const request = { params: { path: { agent } }, body: { branch } };
  const { issues } = await read(api.POST('/api/agents/{agent}/validations', request));
  if (issues.length === 0) return;
  cli.note(say('It is saved, but note:', '保存しましたが、次の点を確認してください。'));
  cli.note(issues.map(problemLine).join('\n'));
}

async function sourceIn(file: string): Promise<SetupSource> {
  return { yaml: await readText(file) };
}

export const register: Register = (program, cli) => {
  const agents = program.command('agents').description('agent setups, external agents, versions and branches');

  agents
    .command('add <name>')
    .description('add a setup or an external agent')
    .requiredOption(...FILE)
    .action(async (name: string, { file }: { file: string }) => {
      const body = { name, ...(await sourceIn(file)) };
      const agent = await read((await cli.api()).POST('/api/agents', { body }));
      cli.print(agent, () => `Added the agent ${agent.name}.`);
      await noteIssues(cli, agent.id);
    });

  agents
    .command('list')
    .description('list the agents and their branches')
    .action(async () => cli.print(await read((await cli.api()).GET('/api/agents')), agentTable));

  agents
    .command('get <name>')
    .description('print a setup as the YAML that "add" and "edit" take')
    .option(...BRANCH)
    .option('--at <version>', 'an earlier version', integer)
    .action(async (agent: string, { branch, at }: SetupQuery & { at?: number }) => {
      const params = { path: { agent }, query: { branch, version: at } };
      cli.print(await read((await cli.api()).GET('/api/agents/{agent}/setup', { params })), ({ yaml }) =>
        yaml.replace(/\n$/, ''),
      );
    });

  agents
    .command('edit <name>')
    .description('save a file as the next version')
    .requiredOption(...FILE)
    .option(...BRANCH)
    .option('--if-version <version>', 'refuse if the latest version is another', integer)
    .action(async (agent: string, { file, branch, ifVersion }: SetupEdit & { file: string; ifVersion?: number }) => {
      const body = { ...(await sourceIn(file)), branch, version: ifVersion };
      const saved = await read(
        (await cli.api()).PUT('/api/agents/{agent}/setup', { params: { path: { agent } }, body }),
      );
      cli.print(saved, ({ version }) => `${agent}${branch ? `@${branch}` : ''} is at version ${version}.`);
      await noteIssues(cli, agent, branch);
    });

  agents
    .command('versions <name>')
    .description('list the versions, newest first')
    .option(...BRANCH)
    .action(async (agent: string, { branch }: SetupQuery) => {
      const api = await cli.api();
      const versions = await readPages((page) =>
        api.GET('/api/agents/{agent}/versions', { params: { path: { agent }, query: { ...page, branch } } }),
      );
      cli.print(versions, (rows) =>
        table(rows, {
          VERSION: ({ version }) => version,
          SAVED: ({ createdAt }) => localTime(createdAt),
          BY: ({ createdBy }) => createdBy,
        }),
      );
    });

  agents
    .command('diff <name>')
    .description('show what the last save changed, or what a branch has changed since it started')
    .option(...BRANCH)
    .option('--from <version>', 'default: the version before', integer)
    .option('--to <version>', 'default: the latest', integer)
    .action(async (agent: string, { branch, from, to }: DiffQuery) => {
      const params = { path: { agent }, query: { branch, from, to } };
      const diff = await read((await cli.api()).GET('/api/agents/{agent}/diff', { params }));
      cli.print(diff, ({ patch }) => patch.replace(/\n$/, '') || 'No changes.');
    });

  agents
    .command('default <name>')
    .description('make it the default for chat and for runs that name no agent')
    .action(async (agent: string) => {
      const chosen = await read((await cli.api()).POST('/api/agents/{agent}/default', { params: { path: { agent } } }));
      cli.print(chosen, ({ name }) => `${name} is the default agent.`);
    });

  agents
    .command('delete <name>')
    .description('delete an agent that no preset or prompt set uses')
    .action(async (agent: string) => {
      const api = await cli.api();
      cli.print(
        await read(api.DELETE('/api/agents/{agent}', { params: { path: { agent } } })),
        () => `Deleted the agent ${agent}.`,
      );
    });

  addBranchCommands(agents, cli);
};
