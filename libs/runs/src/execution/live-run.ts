import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Agent } from '@pxchat/agent';
import { type Manifest, say, type StopReason, type Variant } from '@pxchat/contracts';
import type { Grader } from '@pxchat/grading';
import { type CallControl, Halt } from '@pxchat/models';
import type { WholeResult } from '@pxchat/store';
import { memoize, once } from 'es-toolkit';
import PQueue from 'p-queue';
import { isActive, Lifecycle } from '../lifecycle';
import { agentFor, graderFor } from '../participants';
import type { Workspace } from '../workspace';
import { Ledger } from './ledger';

const TICK_MS = 500;
const LEASE_MS = 8000;
/** Enough verdicts to keep every slot busy while a run's last and slowest answers come in. */
const VERDICTS_KEPT_PER_SLOT = 6;

/** Thrown in place of a model call once the run is paused or halted. The result stays open. */
class Stopped extends Error {}

/** What the batches of one run share in one worker: its model slots, its spend, and whether it goes on. */
export class LiveRun {
  readonly agent: (variant: number) => Promise<Agent>;
  readonly grader: () => Promise<Grader>;
  private readonly workerId = randomUUID();
  private readonly slots = new PQueue({ autoStart: false });
  private readonly cancelled = new AbortController();
  private readonly closing = new AbortController();
  private readonly watching: Promise<void>;
  private halts = 0;
  private waitingUntil = 0;

  private constructor(
    private readonly workspace: Workspace,
    private readonly runId: string,
    readonly manifest: Manifest,
    private readonly planned: number,
    readonly ledger: Ledger,
  ) {
    this.agent = memoize((variant: number) => agentFor(workspace, manifest.variants[variant] as Variant, manifest));
    this.grader = once(() => graderFor(workspace, manifest));
    this.watching = this.watch();
  }

  static async open(workspace: Workspace, runId: string): Promise<LiveRun> {
    const { store } = workspace;
    const { manifest, plannedPerVariant } = await store.runs.get(runId);
    const planned = plannedPerVariant * manifest.variants.length;
    return new LiveRun(
      workspace,
      runId,
      manifest,
      planned,
      new Ledger(store, runId, await store.progress.standing(runId)),
    );
  }

  get goesOn(): boolean {
    return this.halts === 0 && isActive(this.ledger.standing) && !this.ledger.standing.isHalted;
  }

  /** The control for one batch's calls, which end when the batch or the run is cancelled. */
  control(spender: 'agentUsd' | 'judgeUsd', batchSignal: AbortSignal): CallControl {
    const signal = AbortSignal.any([batchSignal, this.cancelled.signal]);
    setMaxListeners(0, signal);
    return {
      signal,
      beforeCall: () => this.admit(),
      onSpend: (usd) => this.ledger.spend(spender, usd),
      onWait: (until) => (this.waitingUntil = Math.max(this.waitingUntil, until.getTime())),
    };
  }

  /**
   * Runs one step in one of the run's slots, and resolves with false if the run stopped first. The slot
   * is held until the step is stored, so a crash can lose no more steps than there are slots.
   */
  async inSlot(result: WholeResult, signal: AbortSignal, step: () => Promise<boolean>): Promise<boolean> {
    const guarded = async (): Promise<boolean> => {
      try {
        return this.goesOn && (await step());
      } catch (error) {
        if (error instanceof Halt) await this.halt(error.reason);
        else if (!(error instanceof Stopped)) throw error;
        return false;
      }
    };
    return this.slots.add(guarded, { signal, priority: this.priorityOf(result) }).catch((error: unknown) => {
      if (this.cancelled.signal.aborted) return false;
      throw error;
    });
  }

  /** A call whose cost is unknown makes the run's total unknown, and a cap impossible to hold. */
  async costIsUnknown(flag: 'isAgentCostKnown' | 'isJudgeCostKnown'): Promise<void> {
    this.ledger.costIsUnknown(flag);
    if (this.ledger.standing.budgetUsd === null) return;
    await this.halt({
      code: 'budget',
      message: say(
        'A model reports no token usage, so the spending cap cannot be held. Resume the run without a cap.',
        'モデルがトークン使用量を返さないため、費用の上限を守れません。上限なしで再開してください。',
      ),
    });
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.watching;
    await this.ledger.refresh();
    await this.workspace.store.progress.releaseShare(this.runId, this.workerId);
  }

  /** Earlier results go first, so that verdicts appear from the start. Only the run's last verdicts wait for all answers. */
  private priorityOf({ seq, stage }: WholeResult): number {
    const isKept = stage === 'judge' && seq >= this.planned - VERDICTS_KEPT_PER_SLOT * this.ledger.standing.concurrency;
    return isKept ? Number.MIN_SAFE_INTEGER : -seq;
  }

  private admit(): void {
    if (!this.goesOn) throw new Stopped();
    const { budgetUsd } = this.ledger.standing;
    if (budgetUsd === null || this.ledger.spentUsd < budgetUsd) return;
    throw new Halt({
      code: 'budget',
      message: say(
        `The run has reached its spending cap of $${budgetUsd}. Resume it with a higher cap.`,
        `費用の上限の $${budgetUsd} に達しました。上限を引き上げて再開してください。`,
      ),
    });
  }

  private async halt(reason: StopReason): Promise<void> {
    this.halts++;
    try {
      await new Lifecycle(this.workspace.store).halt(this.runId, reason);
      await this.ledger.refresh();
    } finally {
      this.halts--;
    }
  }

  private async watch(): Promise<void> {
    const { signal } = this.closing;
    while (!signal.aborted) {
      // If the store fails, so do the batches' own writes, and Temporal retries those.
      await this.tick().catch(() => undefined);
      await sleep(TICK_MS, undefined, { signal }).catch(() => undefined);
    }
  }

  private async tick(): Promise<void> {
    const { progress, runs } = this.workspace.store;
    const lease = {
      workerId: this.workerId,
      inFlight: this.slots.pending,
      expiresAt: new Date(Date.now() + LEASE_MS).toISOString(),
    };
    const allowed = await progress.share(this.runId, lease);
    // Before any new slot opens: its last holder may have given it up because the run reached its cap.
    await this.ledger.refresh();
    if (allowed > 0) this.slots.concurrency = allowed;
    if (allowed > 0 || !this.goesOn) this.slots.start();
    else this.slots.pause();

    if (this.waitingUntil > Date.now() - TICK_MS) {
      await runs.update(this.runId, {
        waitingUntil: new Date(Math.max(this.waitingUntil, Date.now() + 2 * TICK_MS)).toISOString(),
      });
    }
    if (this.ledger.standing.status === 'cancelled') this.cancelled.abort();
  }
}
