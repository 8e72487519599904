import { Chat } from '@ai-sdk/react';
import { CHAT_LIMITS, type ChatMessage, chatText, exchangesOf, type SentSignal } from '@pxchat/contracts';
import { APICallError, DefaultChatTransport, type UIMessage } from 'ai';
import { deliver } from './signals';

export type Message = UIMessage<never, { signal: SentSignal }> & Pick<ChatMessage, 'role'>;

/** Leaves room for the fields around the messages. */
const HISTORY_BYTES = CHAT_LIMITS.requestBytes - 1024;

/** The text of the newest messages that fit in a request, so that a long conversation can go on. */
function newest(messages: Message[]): ChatMessage[] {
  let room = HISTORY_BYTES;
  return messages
    .slice(-CHAT_LIMITS.messages)
    .map((message) => ({ role: message.role, parts: [{ type: 'text', text: chatText(message) }] }))
    .reverse()
    .filter((message) => (room -= new Blob([JSON.stringify(message)]).size + 1) >= 0)
    .reverse();
}

export function newConversation(): Chat<Message> {
  return new Chat<Message>({
    transport: new DefaultChatTransport({
      api: 'api/chat',
      prepareSendMessagesRequest: ({ id, messages }) => ({ body: { id, messages: newest(messages) } }),
    }),
    onData: ({ data }) => deliver(data as SentSignal),
  });
}

/** Which of the page's own sentences stands for an error. The error's text is never shown. */
export function troubleOf(error: Error): 'tooMany' | 'offline' | 'failed' {
  if (APICallError.isInstance(error)) return error.statusCode === 429 ? 'tooMany' : 'failed';
  return error instanceof TypeError ? 'offline' : 'failed';
}

/** For a team member who came from the workspace: the link that takes these turns back there. */
export function draftLink(messages: Message[]): string | null {
  const workspace = new URLSearchParams(location.search).get('workspace');
  if (!workspace) return null;
  const turns = JSON.stringify(exchangesOf(newest(messages)));
  return `draft?${new URLSearchParams({ workspace }).toString()}#${encodeURIComponent(turns)}`;
}
