import { Injectable } from '@nestjs/common';
import { type NewSuite, OFFLINE, Refusal, say, type Suite, type SuiteEdit, type TrendPoint } from '@pxchat/contracts';
import { createSuite } from '@pxchat/runs';
import { Store, type SuiteRow } from '@pxchat/store';

const TREND_RUNS = 100;

@Injectable()
export class SuitesService {
  constructor(private readonly store: Store) {}

  async list(): Promise<Suite[]> {
    return Promise.all((await this.store.suites.list()).map((row) => this.present(row)));
  }

  async get(slug: string): Promise<Suite> {
    return this.present(await this.store.suites.get(slug));
  }

  async create(fields: NewSuite): Promise<Suite> {
    return this.present(await createSuite(this.store, fields));
  }

  async change(slug: string, changes: SuiteEdit & { baselineRunId?: null }): Promise<Suite> {
    return this.present(await this.store.suites.change(slug, changes));
  }

  /** Runs are the record, so a suite that has any stays. */
  remove(slug: string): Promise<void> {
    return this.store.transaction('new run', async () => {
      const { id } = await this.store.suites.get(slug);
      if (await this.store.runs.hasAny(id)) {
        throw new Refusal(
          'conflict',
          say('A suite that has runs cannot be deleted.', 'ランのあるスイートは削除できません。'),
        );
      }
      await this.store.suites.remove(id);
    });
  }

  async trend(slug: string): Promise<TrendPoint[]> {
    const { id: suiteId } = await this.store.suites.get(slug);
    const { items } = await this.store.runs.page({ suiteId, status: ['completed'], limit: TREND_RUNS });
    return items.reverse().flatMap(({ id: runId, number, createdAt, presetName: preset, summary, manifest }) =>
      (summary?.variants ?? []).map(({ label: variant, passRate, interval }, index) => ({
        runId,
        number,
        createdAt,
        preset,
        variant,
        usesOfflineModel: manifest.variants[index]?.model?.api === OFFLINE,
        passRate,
        interval,
        gate: summary?.gate.verdict ?? 'inconclusive',
      })),
    );
  }

  private async present(row: SuiteRow): Promise<Suite> {
    const { cases } = this.store;
    return {
      ...row,
      cases: await cases.count(row.id),
      activeCases: await cases.count(row.id, { workflowStatus: 'active' }),
    };
  }
}
