import { basename } from 'node:path';
import { type ApiClient, read } from '@pxchat/client';
import { type Agent, Id, OMNI_CONNECTION_ID } from '@pxchat/contracts';
import { type Command, Option } from 'commander';
import type { Cli } from '../cli';
import { badInput, EXIT } from '../errors';
import { readText } from '../files';
import { addOperation, type Request } from './generate';

/** Takes a name or an id. */
export async function findAgent(api: ApiClient, agent: string): Promise<Agent> {
  return read(api.GET('/api/agents/{agent}', { params: { path: { agent } } }));
}

/** The API wants a branch's id, and people know its name. */
async function resolveBranch({ path, query, body }: Request, api: ApiClient): Promise<void> {
  for (const fields of [query, body]) {
    const name = fields.branchId;
    if (typeof name !== 'string' || Id.safeParse(name).success || !path.modelId) continue;
    const agent = await findAgent(api, path.modelId);
    fields.branchId = agent.branches.find((branch) => branch.name === name)?.id;
    if (fields.branchId) continue;
    throw badInput(`"${agent.name}" has no branch "${name}".`, `「${agent.name}」にブランチ「${name}」はありません。`);
  }
}

/** The commands on a setup's files and branches. Each takes the name of an agent or a branch as well as its id. */
export function addBranchCommands(agents: Command, cli: Cli): void {
  addOperation(agents, cli, 'models yaml-get', {
    prepare: resolveBranch,
    show: ({ files }) =>
      Object.entries(files).map(([name, text], _, all) => (all.length > 1 ? `--- # ${name}\n${text}` : text).trimEnd()),
  });
  addOperation(agents, cli, 'models yaml-create', {
    options: [
      new Option('--file <path>', 'read the YAML from here; NAME.topic is that topic, any other the model file'),
    ],
    async prepare(request, api, { file }) {
      if (typeof file === 'string') {
        request.body.yaml = await readText(file);
        request.body.fileName ??= file.endsWith('.topic') ? basename(file) : 'model';
      }
      await resolveBranch(request, api);
    },
    show: ({ version, files }) => `Saved as version ${version}, with the files ${Object.keys(files).join(', ')}.`,
  });
  addOperation(agents, cli, 'models yaml-delete', { prepare: resolveBranch, show: () => 'Deleted.' });
  addOperation(agents, cli, 'models validate', {
    prepare: resolveBranch,
    exitCode: ({ valid }) => (valid ? EXIT.ok : EXIT.badInput),
  });
  addOperation(agents, cli, 'models create', {
    name: 'create-branch',
    summary: 'Start a branch from an agent setup’s main line',
    parameters: ['modelId'],
    options: [new Option('--name <name>', 'one is made up if left out')],
    async prepare(request, _, { name }) {
      const branch = { connectionId: OMNI_CONNECTION_ID, modelKind: 'BRANCH', baseModelId: request.path.modelId };
      request.body = { ...branch, modelName: name, ...request.body };
    },
    show: ({ model }) => `Created the branch ${model.name} (${model.id}).`,
  });
  const byFlag = {
    options: [new Option('--branch-id <id>', 'in place of the branch’s name')],
    async prepare({ path }: Request, _: ApiClient, { branchId }: Record<string, unknown>) {
      path.branchName ??= branchId as string | undefined;
    },
  };
  addOperation(agents, cli, 'models merge-branch', { ...byFlag, show: () => 'Merged.' });
  addOperation(agents, cli, 'models delete-branch', { ...byFlag, show: () => 'Deleted.' });
}
