import type { ServerResponse } from 'node:http';

export interface JsonSchema {
  $ref?: string;
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  properties?: Record<string, JsonSchema>;
  minimum?: number;
  maximum?: number;
}

export interface ChatMessage {
  role: string;
  content?: string | { text?: string }[] | null;
}

export interface ChatRequest {
  model: string;
  messages: ChatMessage[];
  stream?: boolean;
  tools?: { function: { name: string; parameters?: JsonSchema } }[];
  response_format?: { json_schema?: { schema: JsonSchema } };
  [field: string]: unknown;
}

/** What a scripted model does with one request. */
export interface Reply {
  /** Answers with this error status and nothing else. */
  status?: number;
  text?: string;
  call?: { name: string; arguments: string };
  fault?: 'cut' | 'stall';
}

export const USAGE = {
  prompt_tokens: 1000,
  completion_tokens: 100,
  total_tokens: 1100,
  prompt_tokens_details: { cached_tokens: 900 },
};
const TEXT_CHUNKS = 10;

export function messageText(message: ChatMessage | undefined): string {
  const content = message?.content ?? '';
  return typeof content === 'string' ? content : content.map((part) => part.text ?? '').join('');
}

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

export function sendError(response: ServerResponse, status: number, code: string): void {
  if (code === 'rate_limit_exceeded') response.setHeader('retry-after', '1');
  sendJson(response, status, { error: { message: `${code} (${status})`, type: code, code } });
}

export function sendReply(response: ServerResponse, request: ChatRequest, reply: Reply, serial: number): void {
  const { text = '', call, fault } = reply;
  const identity = { id: `chatcmpl-${serial}`, created: 1, model: request.model };
  const toolCalls = call && [{ index: 0, id: `call_${serial}`, type: 'function', function: call }];
  const finish = call ? 'tool_calls' : 'stop';

  if (!request.stream) {
    const message = { role: 'assistant', content: text || null, tool_calls: toolCalls };
    const choices = [{ index: 0, message, finish_reason: finish }];
    if (fault === 'cut') response.destroy();
    if (!fault) sendJson(response, 200, { ...identity, object: 'chat.completion', choices, usage: USAGE });
    return;
  }

  let stream = '';
  const emit = (fields: object): void => {
    stream += `data: ${JSON.stringify({ ...identity, object: 'chat.completion.chunk', ...fields })}\n\n`;
  };
  const emitDelta = (delta: object, reason: string | null = null): void =>
    emit({ choices: [{ index: 0, delta, finish_reason: reason }] });

  emitDelta({ role: 'assistant', content: '' });
  const step = Math.ceil(text.length / TEXT_CHUNKS);
  for (let at = 0; at < text.length; at += step) emitDelta({ content: text.slice(at, at + step) });
  if (toolCalls) emitDelta({ tool_calls: toolCalls });
  if (!fault) {
    emitDelta({}, finish);
    emit({ choices: [], usage: USAGE });
    stream += 'data: [DONE]\n\n';
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  if (fault === 'stall') response.write(stream);
  else response.end(stream);
}
