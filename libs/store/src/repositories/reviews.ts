import type { Review } from '@pxchat/contracts';
import type { Database } from '../database';
import { ResultEntity, type ResultRow } from '../entities/runs';

export class Reviews {
  constructor(private readonly db: Database) {}

  /** Call it inside `runs.editing`, with the result as read there. */
  async add({ id, reviews }: ResultRow, review: Review): Promise<void> {
    await this.db
      .table(ResultEntity)
      .update({ id }, { outcome: review.verdict, reviews: [...(reviews ?? []), review] });
  }

  /** Adds results to the run's spot check, drawn evenly from all that the judge gave a verdict on. Returns how many. */
  drawSpotCheck(runId: string, size: number): Promise<number> {
    return this.db.write(
      `run ${runId}`,
      () => this.db.changes`
        UPDATE results SET "isSpotCheck" = TRUE WHERE id IN (
          SELECT id FROM results WHERE "runId" = ${runId} AND "judgeVerdict" IS NOT NULL AND NOT "isSpotCheck"
          ORDER BY random() LIMIT ${size}
        )`,
    );
  }
}
