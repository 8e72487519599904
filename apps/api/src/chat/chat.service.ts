import { randomUUID } from 'node:crypto';
import { Injectable, type StreamableFile } from '@nestjs/common';
import { publicTurn } from '@pxchat/agent';
import { isPiSetup, type ChatRequest, chatText, exchangesOf, type Turn, type Variant } from '@pxchat/contracts';
import { agentFor, freezeVariant, today, Workspace } from '@pxchat/runs';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Context } from '../context';
import { whileOpen } from '../http/streams';
import { messageStream, type PublicTurn } from './stream';
import { refuseOverrides } from './trust';

@Injectable()
export class ChatService {
  constructor(
    private readonly workspace: Workspace,
    private readonly context: Context,
  ) {}

  async answer(chat: ChatRequest, request: FastifyRequest, reply: FastifyReply): Promise<StreamableFile> {
    refuseOverrides(chat, request);
    const open = whileOpen(reply);
    const variant = await freezeVariant(this.workspace, { agent: chat.agentSetupId, model: chat.model });
    return messageStream(reply, this.reply(variant, chat, open));
  }

  /** Null where there is no answer. The reason goes to the log alone. */
  private async reply(variant: Variant, chat: ChatRequest, open: AbortSignal): Promise<PublicTurn | null> {
    try {
      // In an eval, waiting for a slot or a retry is not the agent's time. Here a person waits through it.
      const deadline = AbortSignal.timeout(variant.setup.timeoutMs);
      const turn = await this.ask(variant, chat, AbortSignal.any([open, deadline]));
      // An external agent's answer comes as it was sent.
      const { answer, failure, signals } = isPiSetup(variant.setup)
        ? turn
        : publicTurn({ ...turn, answer: null }, turn.answer ?? '', turn.failure);
      if (answer === null) throw new Error(failure?.message);
      // An external agent can name any signal.
      const registry = signals.length > 0 ? await this.workspace.store.signals.list() : [];
      const enabled = new Set(registry.filter(({ isActive }) => isActive).map(({ name }) => name));
      return { answer, signals: signals.filter(({ name }) => enabled.has(name)) };
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      if (!open.aborted) this.context.logger.warn({ agent: variant.label, cause }, 'A chat turn got no answer');
      return null;
    }
  }

  private ask(variant: Variant, { id, messages }: ChatRequest, signal: AbortSignal): Promise<Turn> {
    const question = {
      prompt: messages.slice(-1).map(chatText).join(''),
      history: exchangesOf(messages),
      conversationId: id ?? randomUUID(),
    };
    return this.workspace.data.whilePinned([variant], async (pins) =>
      (await agentFor(this.workspace, variant, { ...pins, today: today() })).answer(question, { signal }),
    );
  }
}
