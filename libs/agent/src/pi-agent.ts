import type { AgentEvent, AgentTool, StreamFn } from '@earendil-works/pi-agent-core';
import type { AssistantMessage, Message } from '@earendil-works/pi-ai';
import { createAssistantMessageEventStream } from '@earendil-works/pi-ai/utils/event-stream';
import { emptyTurn, type Failure, type PiSetup, type Today, type Turn } from '@pxchat/contracts';
import {
  addCosts,
  addTokens,
  assistantMessage,
  type CallControl,
  Halt,
  type ModelClient,
  NO_TOKENS,
  PING_PROMPT,
  piModel,
  preloadCalls,
  probe,
  textOf,
  userMessage,
} from '@pxchat/models';
import type { Tool, ToolOutput } from '@pxchat/tools';
import { once, uniqBy } from 'es-toolkit';
import { publicTurn } from './turn';
import type { Agent } from './types';

const loadLoop = once(() => import('@earendil-works/pi-agent-core'));

/** Loads what a first answer would wait for. */
export async function preloadAgent(): Promise<void> {
  await Promise.all([loadLoop(), preloadCalls()]);
}

function systemPromptOf(setup: PiSetup, tools: Tool[], { date, timeZone }: Today): string {
  const days = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
  const today = `Today is ${days[new Date(date).getUTCDay()]}, ${date} (time zone: ${timeZone}).`;
  return [setup.systemPrompt, today, ...new Set(tools.map(({ guidance }) => guidance))].filter(Boolean).join('\n\n');
}

/** Ends with the signal even where the tool does not. */
function runUntil(tool: Tool, input: unknown, signal: AbortSignal): Promise<ToolOutput> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = (): void => reject(signal.reason);
    signal.addEventListener('abort', abort);
    tool
      .run(input, signal)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', abort));
  });
}

/** One turn on Pi's loop, which by itself has no deadline, no cap on model calls and no record. */
class PiTurn {
  private readonly turn: Turn = { ...emptyTurn(), tokens: NO_TOKENS, costUsd: 0 };
  private failure: Failure | null = null;
  private lastText = '';
  private wantsTools = false;
  private modelCalls = 0;
  private toolArguments: unknown;
  /** Pi makes a tool error of whatever a tool throws, but an answer made without the tool would be graded as wrong. */
  private halt: Halt | undefined;

  constructor(
    private readonly setup: PiSetup,
    private readonly client: ModelClient,
    private readonly control: CallControl,
  ) {}

  async run(earlier: Message[], prompt: string, tools: Tool[]): Promise<Turn> {
    const { runAgentLoop } = await loadLoop();
    await runAgentLoop(
      [userMessage(prompt)],
      { messages: earlier, tools: tools.map((tool) => this.executable(tool)) },
      // One at a time, so that the trace has one order and the times add up.
      { model: piModel(this.client.model), convertToLlm: (messages) => messages, toolExecution: 'sequential' },
      (event) => this.recordToolCall(event),
      this.control.signal,
      this.stream,
    );
    // Pi's loop can end quietly where the signal aborts during a tool call.
    if (this.wantsTools && !this.failure) this.control.signal.throwIfAborted();
    this.turn.citations = uniqBy(this.turn.citations, ({ source, text }) => `${source}\n${text}`);
    return publicTurn(this.turn, this.lastText, this.failure);
  }

  /** Waiting for a slot or a retry is not the agent's time. */
  private get remainingMs(): number {
    return this.setup.timeoutMs - this.turn.timing.totalMs;
  }

  private readonly stream: StreamFn = async (_, { messages }) => {
    const message = await this.callModel(messages);
    const events = createAssistantMessageEventStream();
    // An error is what ends Pi's loop.
    events.end(this.failure ? { ...message, stopReason: 'error' } : message);
    return events;
  };

  private async callModel(messages: Message[]): Promise<AssistantMessage> {
    const { turn, setup } = this;
    if (this.halt) throw this.halt;
    if (this.remainingMs <= 0) {
      this.control.signal.throwIfAborted();
      this.failure = { message: `The turn was not finished within ${setup.timeoutMs / 1000} s`, transient: true };
      return assistantMessage(this.client.model, []);
    }
    const reply = await this.client.complete({ context: { messages }, budgetMs: this.remainingMs }, this.control);
    const { message } = reply;
    turn.tokens = addTokens(turn.tokens, reply.tokens);
    turn.costUsd = addCosts(turn.costUsd, reply.costUsd);
    turn.timing.modelMs += reply.ms;
    turn.timing.totalMs += reply.ms;
    for (const part of message.content) {
      if (part.type === 'thinking' && part.thinking) turn.trace.push({ type: 'reasoning', text: part.thinking });
      if (part.type === 'text' && part.text) turn.trace.push({ type: 'text', text: part.text });
    }
    this.lastText = textOf(message);
    this.failure = reply.failure;
    this.wantsTools = message.content.some(({ type }) => type === 'toolCall');
    if (++this.modelCalls >= setup.maxModelCalls && this.wantsTools) {
      const text = `The agent was still calling tools after ${setup.maxModelCalls} model calls (maxModelCalls)`;
      this.failure ??= { message: text, transient: false };
    }
    return message;
  }

  private executable(tool: Tool): AgentTool {
    const { name, description, parameters } = tool;
    return {
      name,
      label: name,
      description,
      parameters,
      execute: async (_, input) => {
        const { text } = await this.runTool(tool, input);
        return { content: [{ type: 'text', text }], details: undefined };
      },
    };
  }

  private async runTool(tool: Tool, input: unknown): Promise<ToolOutput> {
    const { citations, signals, timing } = this.turn;
    const { remainingMs } = this;
    if (remainingMs <= 0) throw new Error('The turn has run out of time');
    const deadline = AbortSignal.timeout(remainingMs);
    const startedAt = performance.now();
    let output: ToolOutput | undefined;
    try {
      output = await runUntil(tool, input, AbortSignal.any([this.control.signal, deadline]));
      citations.push(...(output.citations ?? []));
      if (output.signal) signals.push(output.signal);
      return output;
    } catch (error) {
      if (error instanceof Halt) this.halt = error;
      throw error;
    } finally {
      // A timer can fire a little early by this clock.
      const ms = Math.max(Math.round(performance.now() - startedAt), deadline.aborted ? remainingMs : 0);
      const queryMs = Math.min(output?.queryMs ?? 0, ms);
      timing.totalMs += ms;
      timing.toolMs += ms - queryMs;
      timing.queryMs += queryMs;
      if (output?.queryMs !== undefined) timing.queryCount++;
    }
  }

  /** From Pi's events, so that calls of unknown tools and calls with bad arguments are in the trace too. */
  private recordToolCall(event: AgentEvent): void {
    if (event.type === 'tool_execution_start') this.toolArguments = event.args;
    if (event.type !== 'message_end' || event.message.role !== 'toolResult') return;
    const { toolName: name, isError, durationMs: ms = 0 } = event.message;
    this.turn.trace.push({
      type: 'tool',
      name,
      arguments: this.toolArguments,
      result: textOf(event.message),
      isError,
      ms,
    });
  }
}

export function piAgent(setup: PiSetup, client: ModelClient, tools: Tool[], today: Today): Agent {
  const system: Message = {
    role: 'system',
    content: systemPromptOf(setup, tools, today),
    toolsAdded: tools.map(({ name, description, parameters }) => ({ name, description, parameters })),
    timestamp: 0,
  };
  return {
    answer({ prompt, history }, control) {
      const earlier = history.flatMap((turn) => [
        userMessage(turn.prompt),
        assistantMessage(client.model, turn.answer),
      ]);
      return new PiTurn(setup, client, control).run([system, ...earlier], prompt, tools);
    },
    probe: (signal) => probe(client, { context: { messages: [system, userMessage(PING_PROMPT)] } }, signal),
  };
}
