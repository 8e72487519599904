import { isPiSetup, type Today, type Variant } from '@pxchat/contracts';
import type { ModelClient } from '@pxchat/models';
import type { Tool } from '@pxchat/tools';
import { externalAgent } from './external/agent';
import { piAgent } from './pi-agent';
import type { Agent, Environment } from './types';

export interface AgentOptions {
  variant: Variant;
  /** Null for an external agent. */
  client: ModelClient | null;
  tools: Tool[];
  today: Today;
  /** Where an external agent's `*_API_KEY` variables are looked up. */
  env: Environment;
}

/** An agent holds no conversation, so one serves any number at once. */
export function createAgent({ variant, client, tools, today, env }: AgentOptions): Agent {
  const { setup } = variant;
  if (!isPiSetup(setup)) return externalAgent(variant.agent, setup, env);
  if (!client) throw new Error(`The variant "${variant.label}" needs a model`);
  return piAgent(setup, client, tools, today);
}
