import { Refusal, say } from '@pxchat/contracts';
import type { Database } from '../database';
import { ExpiredRunEntity } from '../entities/prompt-sets';
import { GradeEntity, TurnEntity } from '../entities/runs';
import { putRows } from '../rows';
import type { Results, WholeResult } from './results';

/** Stands where an answer was, so that a result that had one still differs from one that errored. */
const ERASED_ANSWER = '[Removed by the retention setting / 保存期間を過ぎたため削除済み]';

const RESULTS_PER_WRITE = 100;

/** Erases the assistant's text from old runs. Prompts, verdicts, rationales and figures stay. */
export class Retention {
  constructor(
    private readonly db: Database,
    private readonly results: Results,
  ) {}

  async refuseExpired(runId: string): Promise<void> {
    if (!(await this.db.table(ExpiredRunEntity).existsBy({ runId }))) return;
    throw new Refusal(
      'conflict',
      say(
        'The retention setting has removed this run’s answers. Start a new run.',
        'このランの回答は保存期間を過ぎたため削除されています。新しいランを開始してください。',
      ),
    );
  }

  /** Covers the runs that ended before `cutoff`, and re-judged runs, which hold copies of their answers. */
  async eraseBefore(cutoff: string): Promise<void> {
    for (let due; (due = await this.due(cutoff)).length > 0;) {
      for (const { id } of due) {
        // A retry may have opened the run again since it was listed.
        await this.db.write(`run ${id}`, async () => {
          if ((await this.due(cutoff, id)).length > 0) await this.mark(id, false);
        });
      }
    }
    for (const { runId } of await this.db.table(ExpiredRunEntity).findBy({ isErased: false })) {
      for await (const span of this.results.spans(runId, RESULTS_PER_WRITE)) {
        await this.db.write(`run ${runId}`, async () => this.erase(await this.results.whole(span)));
      }
      await this.db.write(`run ${runId}`, () => this.mark(runId, true));
    }
  }

  private due(cutoff: string, only?: string): Promise<{ id: string }[]> {
    return this.db.manager.sql`
      SELECT id FROM runs WHERE status IN ('completed', 'cancelled') ${() => (only ? 'AND id =' : 'AND id <>')} ${only ?? ''}
      AND id NOT IN (SELECT "runId" FROM expired_runs)
      AND ("finishedAt" < ${cutoff} OR "rejudgeOf" IN (SELECT "runId" FROM expired_runs))`;
  }

  private mark(runId: string, isErased: boolean): Promise<void> {
    return putRows(this.db, ExpiredRunEntity, [{ runId, isErased }], { replace: true });
  }

  private async erase(results: WholeResult[]): Promise<void> {
    for (const { runId, seq, turn, grade, digest } of results) {
      if (!turn) continue;
      const answer = turn.answer === null ? null : ERASED_ANSWER;
      const signals = turn.signals.map(({ id, name }) => ({ id, name }));
      const kept = { ...turn, answer, signals, trace: [], citations: [] };
      await putRows(this.db, TurnEntity, [{ runId, seq, turn: kept }], { replace: true });
      if (grade) {
        await putRows(this.db, GradeEntity, [{ runId, seq, grade: { ...grade, rawReply: null } }], { replace: true });
      }
      if (!digest) continue;
      await this.db.manager.sql`
        UPDATE results SET digest = ${JSON.stringify({ ...digest, answer })} WHERE "runId" = ${runId} AND seq = ${seq}`;
    }
  }
}
