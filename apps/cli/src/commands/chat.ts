import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { read } from '@pxchat/client';
import { readConfig } from '@pxchat/config';
import { type ChatDraft, say } from '@pxchat/contracts';
import type { Cli } from '../cli';
import { badInput, blocked } from '../errors';
import { readDocument } from '../files';
import { port } from '../options';
import { local } from '../text';
import type { Register } from '.';

/** The API that the chat asks. A server named by its address needs no API key: the proxy secret is the credential. */
async function runtimeOf(cli: Cli): Promise<NodeJS.ProcessEnv> {
  if (process.env.PXCHAT_EVALS_BASE_URL && !cli.options.profile) return {};
  const { baseUrl, isLocal } = await cli.server();
  const generated = isLocal && (await readFile(join(readConfig().home, 'proxy-secret'), 'utf8').catch(() => ''));
  return { PXCHAT_EVALS_BASE_URL: baseUrl, PXCHAT_PROXY_SECRET: process.env.PXCHAT_PROXY_SECRET || generated || '' };
}

async function serveChat(cli: Cli, flags: { port?: number; host?: string }): Promise<void> {
  const env = { PXCHAT_LOG_LEVEL: 'warn', ...process.env, ...(await runtimeOf(cli)) } as NodeJS.ProcessEnv;
  env.PXCHAT_CHAT_PORT = flags.port?.toString() ?? env.PXCHAT_CHAT_PORT;
  env.PXCHAT_CHAT_HOST = flags.host ?? env.PXCHAT_CHAT_HOST;
  // The chat ends when its channel to this process closes, however that comes about.
  const chat = fork(join(cli.launcher.root, 'dist', 'chat', 'main.js'), { env, stdio: ['ignore', 2, 2, 'ipc'] });
  const exited = once(chat, 'exit');
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.once(signal, () => chat.kill(signal));

  const [report] = (await Promise.race([once(chat, 'message'), exited])) as [{ url?: string; message?: string } | null];
  if (report?.message) throw badInput(report.message, `チャットを起動できません。${report.message}`);
  const url = report?.url;
  if (url) cli.print({ url }, () => local(say(`The chat is at ${url}`, `チャット: ${url}`)));
  const [code] = await exited;
  if (code !== 0) throw blocked('The chat has stopped unexpectedly.', 'チャットが予期せず停止しました。');
}

export const register: Register = (program, cli) => {
  program
    .command('chat')
    .description('serve the chat page for end users')
    .option('--port <number>', 'the port (default: 3001)', port)
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .action((flags) => serveChat(cli, flags))
    .command('draft')
    .description('turn a chat turn into a draft case')
    .requiredOption('--suite <slug>', 'the suite')
    .requiredOption('--file <file>', 'JSON or YAML: { turns: [{ prompt, answer }], expected }')
    .action(async ({ suite: slug, file }: { suite: string; file: string }) => {
      const body = await readDocument<ChatDraft>(file);
      const api = await cli.api();
      const draft = await read(api.POST('/api/suites/{slug}/chat-drafts', { params: { path: { slug } }, body }));
      cli.print(draft, ({ caseKey }) =>
        local(say(`Added the draft ${caseKey}.`, `下書き ${caseKey} を追加しました。`)),
      );
    });
};
