import type { AssistantMessage, Context } from '@earendil-works/pi-ai';
import type { Failure, FrozenModel, StopReason, Tokens } from '@pxchat/contracts';

/** How the caller steers and watches the model calls made on its behalf. */
export interface CallControl {
  /** Ends a call in flight; the call then rejects with the signal's reason. */
  signal: AbortSignal;
  /** Runs before every attempt. What it throws, such as a `Halt` at the spending cap, reaches the caller. */
  beforeCall?(): void;
  /** Reports the cost of every attempt that had one, failed attempts included. */
  onSpend?(usd: number): void;
  /** Reports that a rate limit holds calls back until then. */
  onWait?(until: Date): void;
}

/** A fault that no other case would get past either, so the run pauses and the case stays open. */
export class Halt extends Error {
  override readonly name = 'Halt';

  constructor(readonly reason: StopReason) {
    super(reason.message.en);
  }
}

export interface ModelRequest {
  context: Context;
  /**
   * Asks for a reply of this shape, through a JSON schema or a forced tool call, as the provider supports.
   * Every object in the schema must require all of its properties and allow no others.
   */
  output?: { name: string; description: string; schema: Record<string, unknown> };
  /** The time that all attempts together may take. Waiting for a slot or a retry does not count. */
  budgetMs?: number;
  /** Only asks whether such a request is accepted: see `probe`. */
  probe?: boolean;
}

export interface ModelReply {
  message: AssistantMessage;
  /** Set where the provider gave no finished reply, after bounded retries. */
  failure: Failure | null;
  tokens: Tokens | null;
  /** Over all attempts; null when a price or the usage is unknown. */
  costUsd: number | null;
  /** The last attempt alone, without any waiting. */
  ms: number;
}

export interface ModelClient {
  readonly model: FrozenModel;
  /** Rejects only with a `Halt`, with what `beforeCall` throws, or with the signal's reason. */
  complete(request: ModelRequest, control: CallControl): Promise<ModelReply>;
}
