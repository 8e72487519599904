import { type Failure, type Message, say } from '@pxchat/contracts';
import { Halt, type ModelClient, type ModelRequest } from './call';
import { userMessage } from './messages';

export const PING_PROMPT = 'This is a connection test. Reply with the word OK.';
export const PING: ModelRequest = { context: { messages: [userMessage(PING_PROMPT)] } };

/** Why the model or agent `name` is not ready, going by one trial call, or null if it is. */
export async function readinessOf(name: string, trial: Promise<{ failure: Failure | null }>): Promise<Message | null> {
  try {
    const { failure } = await trial;
    if (!failure) return null;
    return say(
      `A test request to "${name}" failed. Check its settings and that it is running. (${failure.message})`,
      `「${name}」へのテストリクエストが失敗しました。設定と稼働状況を確認してください。（${failure.message}）`,
    );
  } catch (error) {
    if (error instanceof Halt) return error.reason.message;
    throw error;
  }
}

/** Sends `request` once, under a short deadline. Null means that the model is ready. */
export function probe(
  client: ModelClient,
  request: ModelRequest = PING,
  signal: AbortSignal = new AbortController().signal,
): Promise<Message | null> {
  return readinessOf(client.model.name, client.complete({ ...request, probe: true }, { signal }));
}
