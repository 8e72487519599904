import type { Grade, RunStatus, Turn } from '@pxchat/contracts';
import { IsNull, LessThan, Not } from 'typeorm';
import type { Database } from '../database';
import {
  GradeEntity,
  type GradeRow,
  ResultEntity,
  type ResultRow,
  ShareEntity,
  TurnEntity,
  type TurnRow,
} from '../entities/runs';
import { now, putRows } from '../rows';
import type { Span } from './results';

/** One step of one result: its answer or its grade, and how the result stands after it. */
export interface Step extends Pick<
  ResultRow,
  'seq' | 'attempt' | 'stage' | 'outcome' | 'machineOutcome' | 'judgeVerdict' | 'isTransient' | 'digest'
> {
  turn?: Turn;
  grade?: Grade;
}

export interface Spend {
  agentUsd: number;
  judgeUsd: number;
  isAgentCostKnown: boolean;
  isJudgeCostKnown: boolean;
}

/** What a worker must know of a run to go on with it. */
export interface Standing {
  status: RunStatus;
  /** A worker has met something that pauses the run. */
  isHalted: boolean;
  concurrency: number;
  budgetUsd: number | null;
  spentUsd: number;
}

const REOPENED = { outcome: null, machineOutcome: null, isTransient: false } as const;

/** Moves a run's results from stage to stage. */
export class Progress {
  constructor(private readonly db: Database) {}

  /** The first results that still need an answer or a grade. */
  open(runId: string, limit: number): Promise<Pick<ResultRow, 'seq' | 'conversation'>[]> {
    return this.db.manager.sql`
      SELECT seq, conversation FROM results WHERE "runId" = ${runId} AND stage <> 'done' ORDER BY seq LIMIT ${limit}`;
  }

  /** Takes the span's open results from every earlier attempt. */
  async claim({ runId, from, to }: Span, attempt: number): Promise<void> {
    await this.briefly(
      runId,
      () => this.db.manager.sql`
      UPDATE results SET attempt = ${attempt}
      WHERE "runId" = ${runId} AND seq BETWEEN ${from} AND ${to} AND stage <> 'done' AND attempt < ${attempt}`,
    );
  }

  /** Stores steps and adds to the run's spend. A step is dropped if its attempt no longer owns the result. */
  record(runId: string, steps: Step[], spend: Spend): Promise<{ dropped: Set<Step>; standing: Standing }> {
    return this.briefly(runId, async () => {
      const dropped = new Set<Step>();
      const turns: TurnRow[] = [];
      const grades: GradeRow[] = [];
      for (const step of steps) {
        const { seq, turn, grade } = step;
        const changed = await this.db.changes`
          UPDATE results SET stage = ${step.stage}, outcome = ${step.outcome}, "machineOutcome" = ${step.machineOutcome},
            "judgeVerdict" = ${step.judgeVerdict}, "isTransient" = ${step.isTransient}, digest = ${JSON.stringify(step.digest)}
          WHERE "runId" = ${runId} AND seq = ${seq} AND attempt = ${step.attempt} AND stage = ${turn ? 'answer' : 'judge'}`;
        if (changed === 0) dropped.add(step);
        else if (turn) turns.push({ runId, seq, turn });
        else if (grade) grades.push({ runId, seq, grade });
      }
      await putRows(this.db, TurnEntity, turns, { replace: true });
      await putRows(this.db, GradeEntity, grades, { replace: true });
      await this.db.manager.sql`
        UPDATE runs SET "agentUsd" = "agentUsd" + ${spend.agentUsd}, "judgeUsd" = "judgeUsd" + ${spend.judgeUsd},
          "isAgentCostKnown" = "isAgentCostKnown" AND ${spend.isAgentCostKnown},
          "isJudgeCostKnown" = "isJudgeCostKnown" AND ${spend.isJudgeCostKnown}
        WHERE id = ${runId}`;
      return { dropped, standing: await this.standing(runId) };
    });
  }

  async standing(runId: string): Promise<Standing> {
    const [row] = await this.db.manager.sql<[Standing]>`
      SELECT status, "stopReason" IS NOT NULL AS "isHalted", concurrency, "budgetUsd", "agentUsd" + "judgeUsd" AS "spentUsd"
      FROM runs WHERE id = ${runId}`;
    return { ...row, isHalted: Boolean(row.isHalted) };
  }

  /** Opens errored results for a new answer and unscored ones for a new grade, unless a person has reviewed them. */
  reopen(runId: string, { transientOnly }: { transientOnly: boolean }): Promise<number> {
    return this.db.write(`run ${runId}`, async () => {
      const results = this.db.table(ResultEntity);
      const which = { runId, reviews: IsNull(), ...(transientOnly && { isTransient: true }) };
      const errored = await results.update({ ...which, machineOutcome: 'error' }, { ...REOPENED, stage: 'answer' });
      const unscored = await results.update({ ...which, machineOutcome: 'unscored' }, { ...REOPENED, stage: 'judge' });
      return (errored.affected ?? 0) + (unscored.affected ?? 0);
    });
  }

  /** Returns how many graded results it cancelled. */
  cancelOpen(runId: string): Promise<number> {
    return this.db.write(`run ${runId}`, async () => {
      const results = this.db.table(ResultEntity);
      const open = { runId, stage: Not('done' as const) };
      const cancelled = { stage: 'done', machineOutcome: 'cancelled' } as const;
      await results.update({ ...open, isContext: true }, cancelled);
      return (await results.update(open, { ...cancelled, outcome: 'cancelled' })).affected ?? 0;
    });
  }

  /**
   * Renews a worker's lease on part of the run's concurrency, and returns how many calls it may have in flight.
   * Workers move toward equal parts, but one gets a slot only after another has really stopped using it.
   */
  share(runId: string, lease: { workerId: string; inFlight: number; expiresAt: string }): Promise<number> {
    return this.briefly(runId, async () => {
      const { workerId, inFlight, expiresAt } = lease;
      const shares = this.db.table(ShareEntity);
      await shares.delete({ runId, expiresAt: LessThan(now()) });
      const others = await shares.findBy({ runId, workerId: Not(workerId) });
      const { concurrency } = await this.standing(runId);
      const free = concurrency - others.reduce((sum, { slots }) => sum + slots, 0);
      const allowed = Math.max(0, Math.min(free, Math.ceil(concurrency / (others.length + 1))));
      await putRows(this.db, ShareEntity, [{ runId, workerId, slots: Math.max(allowed, inFlight), expiresAt }], {
        replace: true,
      });
      return allowed;
    });
  }

  async releaseShare(runId: string, workerId: string): Promise<void> {
    await this.briefly(runId, () => this.db.table(ShareEntity).delete({ runId, workerId }));
  }

  /** What workers write all the time, and so where one that freezes is likely to be. */
  private briefly<T>(runId: string, work: () => Promise<T>): Promise<T> {
    return this.db.write(`run ${runId}`, work, { isBrief: true });
  }
}
