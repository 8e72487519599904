import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Spend, Standing, Step, Store } from '@pxchat/store';

interface Pending {
  steps: Step[];
  spend: Spend;
  /** Resolves with the steps that the store dropped. */
  written: Promise<Set<Step>>;
}

/** One worker's writes to one run. Steps that finish together share a transaction. */
export class Ledger {
  private gathering: Pending | null = null;
  private lastWrite: Promise<unknown> = Promise.resolve();
  private unwrittenUsd = 0;

  constructor(
    private readonly store: Store,
    private readonly runId: string,
    public standing: Standing,
  ) {}

  /** What all workers had spent at the last write, and this one since. */
  get spentUsd(): number {
    return this.standing.spentUsd + this.unwrittenUsd;
  }

  spend(by: 'agentUsd' | 'judgeUsd', usd: number): void {
    this.pending().spend[by] += usd;
    this.unwrittenUsd += usd;
  }

  costIsUnknown(flag: 'isAgentCostKnown' | 'isJudgeCostKnown'): void {
    this.pending().spend[flag] = false;
  }

  /** Resolves once the step is committed: false if a later attempt or a cancellation has taken the result. */
  async record(step: Step): Promise<boolean> {
    const { steps, written } = this.pending();
    steps.push(step);
    return !(await written).has(step);
  }

  /** Writes what is gathered and brings `standing` up to date. */
  async refresh(): Promise<void> {
    await this.pending().written;
  }

  private pending(): Pending {
    if (this.gathering) return this.gathering;
    const steps: Step[] = [];
    const spend = { agentUsd: 0, judgeUsd: 0, isAgentCostKnown: true, isJudgeCostKnown: true };
    const written = this.lastWrite.then(() => nextTurn()).then(() => this.write(steps, spend));
    // Whoever waits for a step gets the error; the next write goes ahead all the same.
    this.lastWrite = written.catch(() => undefined);
    return (this.gathering = { steps, spend, written });
  }

  private async write(steps: Step[], spend: Spend): Promise<Set<Step>> {
    this.gathering = null;
    const { dropped, standing } = await this.store.progress.record(this.runId, steps, spend);
    this.standing = standing;
    this.unwrittenUsd -= spend.agentUsd + spend.judgeUsd;
    return dropped;
  }
}
