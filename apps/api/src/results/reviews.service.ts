import { Injectable } from '@nestjs/common';
import { agreement } from '@pxchat/comparison';
import { type Agreement, type Changed, type NewReview, Refusal, type ResultDetail, say } from '@pxchat/contracts';
import { summaryOf } from '@pxchat/runs';
import { now, Store } from '@pxchat/store';
import type { Caller } from '../http/endpoint';
import { ResultsService } from './results.service';

@Injectable()
export class ReviewsService {
  constructor(
    private readonly store: Store,
    private readonly results: ResultsService,
  ) {}

  /** The review and the run's new figures and gate are stored together. */
  async add(id: string, review: NewReview, { name }: Caller): Promise<ResultDetail> {
    const { runs, results, reviews } = this.store;
    const { runId } = await results.get(id);
    await runs.editing(runId, async () => {
      const result = await results.get(id);
      if (result.outcome === null || result.outcome === 'cancelled') {
        throw new Refusal(
          'conflict',
          say(
            'This result is open or was cancelled, so there is nothing to review.',
            'この結果は未完了またはキャンセル済みのため、レビューできません。',
          ),
        );
      }
      await reviews.add(result, { ...review, by: name, at: now(), isSpotCheck: result.isSpotCheck });
      const run = await runs.get(runId);
      if (run.summary) await runs.update(runId, { summary: await summaryOf(this.store, run) });
    });
    return this.results.get(id);
  }

  async drawSpotCheck(runId: string, size: number): Promise<Changed> {
    return { changed: await this.store.reviews.drawSpotCheck((await this.store.runs.get(runId)).id, size) };
  }

  async agreement(runId?: string): Promise<Agreement> {
    return agreement(await this.store.results.spotChecks(runId && (await this.store.runs.get(runId)).id));
  }
}
