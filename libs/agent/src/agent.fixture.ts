import { randomUUID } from 'node:crypto';
import { type FrozenModel, Setup, type Turn } from '@pxchat/contracts';
import { type CallControl, openModel } from '@pxchat/models';
import { type Agent, type AgentOptions, createAgent, type Question } from './index';

export const TODAY = { date: '2025-04-16', timeZone: 'Asia/Tokyo' };

/** An agent of this setup. One that runs here needs `model`. */
export function agentOf(
  setup: object,
  { model, tools = [], env = {} }: Partial<Pick<AgentOptions, 'tools' | 'env'>> & { model?: Partial<FrozenModel> } = {},
): Agent {
  const id = randomUUID();
  const frozen: FrozenModel = {
    id,
    name: 'model',
    api: 'openai-completions',
    baseUrl: '',
    model: 'agent',
    parameters: {},
    prices: { input: 10, cached: 1, output: 20 },
    concurrency: null,
    ...model,
  };
  const variant = {
    label: 'bot',
    agent: { id, name: 'bot', version: 1, branch: null },
    setup: Setup.parse(setup),
    signals: [],
    model: frozen,
  };
  return createAgent({ variant, client: model ? openModel(frozen, undefined) : null, tools, today: TODAY, env });
}

export function ask(
  agent: Agent,
  prompt: string,
  question: Partial<Question> = {},
  control: Partial<CallControl> = {},
): Promise<Turn> {
  return agent.answer(
    { prompt, history: [], conversationId: 'c1', ...question },
    { signal: new AbortController().signal, ...control },
  );
}
