import type { Exchange, Message, Turn } from '@pxchat/contracts';
import type { CallControl } from '@pxchat/models';

export interface Question {
  prompt: string;
  /** The earlier turns of this conversation. An agent keeps none itself. */
  history: Exchange[];
  conversationId: string;
}

export interface Agent {
  /** Rejects only with a `Halt`, with what `beforeCall` throws, or with the signal's reason. */
  answer(question: Question, control: CallControl): Promise<Turn>;
  /** Sends one request of the real shape. Null means that the agent is ready. */
  probe(signal: AbortSignal): Promise<Message | null>;
}

export type Environment = Record<string, string | undefined>;
