import { type ModelServer, type Stack, startModelServer, startStack, Terminal } from '@pxchat/testing';
import { strToU8, zipSync } from 'fflate';

export const SECRET = 'a-secret-that-both-processes-share';

export interface ChatWorld {
  stack: Stack;
  model: ModelServer;
  terminal: Terminal;
  /** Starts `pxeval chat` on the setup "support", and resolves with its address. */
  startChat(env?: NodeJS.ProcessEnv): Promise<string>;
  close(): Promise<void>;
}

/** A workspace whose setup "support" reads one source file and may send the signal "open_billing". */
export async function startChatWorld({ env, parts }: Parameters<typeof startStack>[0] = {}): Promise<ChatWorld> {
  const [stack, model] = await Promise.all([
    startStack({ parts, env: { PXCHAT_PROXY_SECRET: SECRET, PXCHAT_SOURCES_WRITE_ENABLED: '1', ...env } }),
    startModelServer({ record: true }),
  ]);
  const { api } = stack;
  await api.useModels(model.url);
  await api.post('/data-sources/revisions?into=wiki', zipSync({ 'price.md': strToU8('The basic fee is 1,000 yen.') }));
  await api.post('/signals', { name: 'open_billing', description: 'Opens the billing page' });
  const setup = { systemPrompt: 'SUPPORT-PROMPT', tools: ['read', 'signal'], signals: ['open_billing'] };
  await api.post('/agents', { name: 'support', setup });
  const terminal = new Terminal({
    env: { PXCHAT_EVALS_BASE_URL: api.url, PXCHAT_PROXY_SECRET: SECRET, PXCHAT_AGENT_SETUP_ID: 'support' },
  });
  return {
    stack,
    model,
    terminal,
    startChat: async (own) => (await terminal.start('chat --port 0', { env: own }).printed(/http:\/\/\S+/))[0],
    close: async () => void (await Promise.all([terminal.close(), stack.close(), model.close()])),
  };
}
