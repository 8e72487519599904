/** How long the limit stays where a 429 put it. Each try at a higher one can cost a call its Retry-After. */
const QUIET_MS = 3000;
/** Per answered call, so the limit grows by half with each round of calls. */
const GROWTH = 0.5;

/** Bounds the calls in flight to one endpoint: by its profile, and by what the endpoint turns out to take. */
export class Limiter {
  /** The profile's own limit. */
  ceiling = Infinity;
  /** Counts the calls that were answered, by which one failing case is told from a failing endpoint. */
  answered = 0;
  private learned = Infinity;
  private inFlight = 0;
  private growsAfter = 0;
  private hold: NodeJS.Timeout | undefined;
  private readonly retries = new Set<() => void>();
  private readonly newcomers = new Set<() => void>();

  /** Waits for a slot and holds it during `work`. A retry goes first, so that no call is refused for ever. */
  async inSlot<T>(signal: AbortSignal, isRetry: boolean, work: () => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    if (this.hasRoom()) this.inFlight++;
    else await this.waitIn(isRetry ? this.retries : this.newcomers, signal);
    try {
      return await work();
    } finally {
      this.inFlight--;
      this.admit();
    }
  }

  /** Reports an answer, from within its slot. */
  succeed(): void {
    this.answered++;
    if (Date.now() >= this.growsAfter) this.learned += GROWTH;
  }

  /** Reports a 429, from within its slot. The other calls in flight are as many as the endpoint takes. */
  slowDown(waitMs: number): void {
    const others = this.inFlight - 1;
    this.learned = Math.max(1, Math.min(this.learned, others));
    this.growsAfter = Date.now() + Math.max(waitMs, QUIET_MS);
    if (others > 0) return;
    // Not even one call gets through, so the limit is on the rate, and every call has to wait.
    clearTimeout(this.hold);
    this.hold = setTimeout(() => {
      this.hold = undefined;
      this.admit();
    }, waitMs);
  }

  private waitIn(queue: Set<() => void>, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const enter = (): void => {
        signal.removeEventListener('abort', leave);
        resolve();
      };
      const leave = (): void => {
        queue.delete(enter);
        reject(signal.reason);
      };
      signal.addEventListener('abort', leave, { once: true });
      queue.add(enter);
    });
  }

  private hasRoom(): boolean {
    return !this.hold && this.inFlight + 1 <= Math.min(this.ceiling, this.learned);
  }

  private admit(): void {
    for (const queue of [this.retries, this.newcomers]) {
      for (const enter of queue) {
        if (!this.hasRoom()) return;
        queue.delete(enter);
        this.inFlight++;
        enter();
      }
    }
  }
}

const limiters = new Map<string, Limiter>();

/** The one limiter that this process has for `key`. */
export function limiterFor(key: string, concurrency: number | null): Limiter {
  const limiter = limiters.get(key) ?? new Limiter();
  limiters.set(key, limiter);
  limiter.ceiling = concurrency ?? Infinity;
  return limiter;
}
