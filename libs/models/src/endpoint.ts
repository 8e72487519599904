import { setTimeout as sleep } from 'node:timers/promises';
import type { Failure } from '@pxchat/contracts';
import type { CallControl, ModelRequest } from './call';
import { type Fault, presentable } from './faults';
import { haltFor } from './halts';
import type { Limiter } from './limiter';

/** One try at a request. It keeps what it got to itself, never rejects, and ends soon after `signal` aborts. */
export type Attempt = (signal: AbortSignal) => Promise<Fault | null>;

/** A model provider or an external agent. */
export interface Endpoint {
  name: string;
  /** Holds the endpoint's own limit, and counts its answers. */
  limiter: Limiter;
  /** Adapts to 429s. Models behind one address and key share it: each would take the other's load for a lower limit. */
  throttle: Limiter;
  /** The deadline of one attempt, where one was set. */
  timeoutMs: number | undefined;
  /** Kept out of every message. */
  secrets: string[];
}

export interface Call extends Pick<ModelRequest, 'budgetMs' | 'probe'> {
  attempt: Attempt;
  /** A request that a working endpoint is sure to answer. */
  ping: Attempt;
}

export interface CallOutcome {
  failure: Failure | null;
  /** The last attempt alone. */
  ms: number;
}

interface Tried {
  fault: Fault | null;
  ms: number;
  /** How long to wait before the next try. */
  waitMs: number;
}

const DEFAULT_TIMEOUT_MS = 180_000;
const PROBE_TIMEOUT_MS = 30_000;
const OUTAGE_MS = 30_000;
/** Longer than the minute over which providers count their rate limits. */
const RATE_LIMIT_MS = 120_000;
const FIRST_BACKOFF_MS = 100;
const LONGEST_BACKOFF_MS = 2000;
const TRIES: Partial<Record<Fault['kind'], number>> = { unavailable: 5, 'rate-limit': 8 };
const OUTAGES_PER_CALL = 3;

async function withDeadline(attempt: Attempt, timeoutMs: number, signal: AbortSignal): Promise<Fault | null> {
  signal.throwIfAborted();
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const timer = setTimeout(abort, timeoutMs);
  signal.addEventListener('abort', abort);
  try {
    const fault = await attempt(controller.signal);
    // A reply that arrived has been paid for, so it is kept even if the caller has just given up.
    if (!fault || !controller.signal.aborted) return fault;
    signal.throwIfAborted();
    return { kind: 'timeout', message: `No complete reply within ${Math.round(timeoutMs / 100) / 10} s` };
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
  }
}

function backoffMs(tries: number): number {
  return Math.min(FIRST_BACKOFF_MS * 2 ** (tries - 1), LONGEST_BACKOFF_MS) * (0.5 + Math.random() / 2);
}

/** The tries of one call. */
class Caller {
  private tries = 0;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly call: Call,
    private readonly control: CallControl,
  ) {}

  /** One attempt, past the queue. A rate limit shows that the endpoint is there and takes the key, so it passes. */
  async probe(): Promise<CallOutcome> {
    const { fault, ms } = await this.send(this.call.attempt, this.endpoint.timeoutMs ?? PROBE_TIMEOUT_MS);
    return outcome(fault?.kind === 'rate-limit' ? null : fault, ms);
  }

  async complete(): Promise<CallOutcome> {
    const { limiter, timeoutMs = DEFAULT_TIMEOUT_MS } = this.endpoint;
    let budgetMs = this.call.budgetMs ?? Infinity;
    let answeredBefore = limiter.answered;
    let outages = 0;
    for (;;) {
      const tried = await this.sendInSlot(this.call.attempt, Math.min(timeoutMs, budgetMs));
      const { fault, ms } = tried;
      if (!fault || fault.kind === 'rejected') return outcome(fault, ms);
      budgetMs -= fault.kind === 'timeout' && budgetMs <= timeoutMs ? budgetMs : ms;

      if (budgetMs > 0 && this.tries < (TRIES[fault.kind] ?? 1)) {
        answeredBefore = limiter.answered;
        await this.wait(tried);
        continue;
      }
      const wasDown = await this.outlastOutage(answeredBefore);
      if (!wasDown || budgetMs <= 0 || ++outages > OUTAGES_PER_CALL) return outcome(fault, ms);
      answeredBefore = limiter.answered;
    }
  }

  /**
   * Finds out whose fault a failure was. False: the endpoint answers others, so it was the case's.
   * True: the endpoint was down and is back. It halts if the endpoint stays down.
   */
  private async outlastOutage(answeredBefore: number): Promise<boolean> {
    const since = Date.now();
    let wasDown = false;
    while (this.endpoint.limiter.answered === answeredBefore) {
      const tried = await this.sendInSlot(this.call.ping, PROBE_TIMEOUT_MS);
      const { fault } = tried;
      if (!fault || fault.kind === 'rejected') break;
      const lasting = Date.now() - since >= (fault.kind === 'rate-limit' ? RATE_LIMIT_MS : OUTAGE_MS);
      if (lasting || fault.kind === 'forbidden') throw haltFor(this.endpoint.name, fault);
      wasDown = true;
      await this.wait(tried);
    }
    return wasDown;
  }

  private sendInSlot(attempt: Attempt, timeoutMs: number): Promise<Tried> {
    const { limiter, throttle } = this.endpoint;
    const { signal } = this.control;
    const isRetry = this.tries > 0;
    return limiter.inSlot(signal, isRetry, () =>
      throttle.inSlot(signal, isRetry, async () => {
        const tried = await this.send(attempt, timeoutMs);
        if (tried.fault?.kind === 'rate-limit') throttle.slowDown(tried.waitMs);
        if (!tried.fault) for (const each of [limiter, throttle]) each.succeed();
        return tried;
      }),
    );
  }

  private async send(attempt: Attempt, timeoutMs: number): Promise<Tried> {
    this.control.beforeCall?.();
    this.tries++;
    const startedAt = performance.now();
    const raw = await withDeadline(attempt, timeoutMs, this.control.signal);
    const ms = Math.round(performance.now() - startedAt);
    if (!raw) return { fault: null, ms, waitMs: 0 };

    const fault = { ...raw, message: presentable(raw.message, this.endpoint.secrets) };
    const { kind, retryAfterMs = 0 } = fault;
    if (kind === 'auth' || kind === 'quota' || (kind in TRIES && retryAfterMs > RATE_LIMIT_MS)) {
      throw haltFor(this.endpoint.name, fault);
    }
    return { fault, ms, waitMs: Math.max(retryAfterMs, backoffMs(this.tries)) };
  }

  private async wait({ fault, waitMs }: Tried): Promise<void> {
    const { signal } = this.control;
    if (fault?.kind === 'rate-limit') this.control.onWait?.(new Date(Date.now() + waitMs));
    await sleep(waitMs, undefined, { signal }).catch(() => signal.throwIfAborted());
  }
}

function outcome(fault: Fault | null, ms: number): CallOutcome {
  const transient = fault?.kind !== 'rejected' && fault?.kind !== 'forbidden';
  return { failure: fault && { message: fault.message, transient }, ms };
}

/** Makes a call under the endpoint's limits, deadlines and retries. Rejects only as `ModelClient.complete` does. */
export function callEndpoint(endpoint: Endpoint, call: Call, control: CallControl): Promise<CallOutcome> {
  const caller = new Caller(endpoint, call, control);
  return call.probe ? caller.probe() : caller.complete();
}
