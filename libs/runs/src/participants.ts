import { type Agent, createAgent } from '@pxchat/agent';
import { isPiSetup, type Manifest, type Variant } from '@pxchat/contracts';
import { createGrader, type Grader } from '@pxchat/grading';
import { createTools } from '@pxchat/tools';
import { attempt, mapValues } from 'es-toolkit';
import type { Pins } from './pinned-data';
import type { Workspace } from './workspace';

/** The agent that a variant stands for, with its tools on the pinned data. */
export async function agentFor(
  workspace: Workspace,
  variant: Variant,
  context: Pins & Pick<Manifest, 'today'>,
): Promise<Agent> {
  const { setup, signals, model } = variant;
  const { today } = context;
  const tools = isPiSetup(setup)
    ? createTools({ setup, signals, today, ...(await workspace.data.forTools(context)) })
    : [];
  const client = model && (await workspace.models.open(model));
  const env = isPiSetup(setup) ? {} : { ...process.env, ...(await headerSecrets(workspace, variant.agent.id)) };
  return createAgent({ variant, client, tools, today, env });
}

/** One that was sealed under another secret key is left out, and the agent then says that it is missing. */
async function headerSecrets({ store, secrets }: Workspace, agentId: string): Promise<NodeJS.ProcessEnv> {
  return mapValues(
    await store.agents.headerSecrets(agentId),
    ({ sealed }) => attempt(() => secrets.open(sealed))[1] ?? undefined,
  );
}

export async function graderFor(
  workspace: Workspace,
  { grading, criteria, judge, today, lang }: Manifest,
): Promise<Grader> {
  return createGrader({ grading, criteria, today, lang, judge: judge && (await workspace.models.open(judge)) });
}
