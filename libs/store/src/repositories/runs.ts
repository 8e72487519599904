import { ACTIVE_STATUSES, type Page, type RunFigures, type RunQuery, type RunStatus, say } from '@pxchat/contracts';
import { chunk } from 'es-toolkit';
import { In, IsNull, LessThan, type QueryDeepPartialEntity } from 'typeorm';
import type { Database } from '../database';
import {
  BaselineEntity,
  ResultEntity,
  type ResultRow,
  RunCaseEntity,
  type RunCaseRow,
  RunEntity,
  type RunRow,
} from '../entities/runs';
import { found } from '../refusals';
import { pageBy, putRows, searchable } from '../rows';

export type NewRunRow = Omit<RunRow, 'position' | 'number' | 'search'>;
export type NewRunCase = Omit<RunCaseRow, 'runId' | 'search'>;
export type RunChanges = Partial<Omit<RunRow, 'id' | 'manifest'>>;
export type RunFilter = Omit<RunQuery, 'suite'> & { suiteId?: string };

export class Runs {
  constructor(private readonly db: Database) {}

  /** Reads and writes of a run and its results in `work` see no other writer. */
  editing<T>(id: string, work: () => Promise<T>): Promise<T> {
    return this.db.write(`run ${id}`, work);
  }

  /** Takes an id, or a beginning of one that no other run shares. */
  async get(id: string): Promise<RunRow> {
    const runs = this.db.table(RunEntity);
    const rows = /^[\da-f]{8}$/.test(id)
      ? await runs
          .createQueryBuilder('r')
          .where('r.id LIKE :start', { start: `${id}%` })
          .limit(2)
          .getMany()
      : await runs.findBy({ id });
    return found(rows.length === 1 ? rows[0] : null, say('run', 'ラン'), id);
  }

  create(run: NewRunRow, suiteSlug: string): Promise<RunRow> {
    return this.db.write('new run', async () => {
      const runs = this.db.table(RunEntity);
      const position = ((await runs.maximum('position')) ?? 0) + 1;
      const number = ((await runs.maximum('number', { suiteId: run.suiteId })) ?? 0) + 1;
      const labels = run.manifest.variants.map(({ label }) => label);
      const search = searchable(run.id, `${suiteSlug} #${number}`, run.description, run.presetName, ...labels);
      const row = { ...run, position, number, search };
      await putRows(this.db, RunEntity, [row]);
      return row;
    });
  }

  addCases(runId: string, cases: NewRunCase[]): Promise<void> {
    return this.editing(runId, async () => {
      for (const part of chunk(cases, 1000)) {
        const rows = part.map((one) => ({ ...one, runId, search: searchable(one.caseKey, one.frozen.prompt) }));
        await putRows(this.db, RunCaseEntity, rows);
      }
    });
  }

  addResults(runId: string, results: ResultRow[]): Promise<void> {
    return this.editing(runId, () => putRows(this.db, ResultEntity, results));
  }

  /** Gives a run the cases and answers of another. */
  copyAnswers(fromId: string, toId: string): Promise<void> {
    return this.editing(toId, async () => {
      await this.db.manager.sql`
        INSERT INTO run_cases
        SELECT ${toId}, position, "caseId", "caseKey", "contentHash", cluster, "isReleaseCritical", tags, search, frozen
        FROM run_cases WHERE "runId" = ${fromId}`;
      await this.db.manager
        .sql`INSERT INTO result_turns SELECT ${toId}, seq, turn FROM result_turns WHERE "runId" = ${fromId}`;
    });
  }

  async update(id: string, changes: RunChanges): Promise<void> {
    await this.editing(id, () => this.db.table(RunEntity).update({ id }, changes as QueryDeepPartialEntity<RunRow>));
  }

  page({ limit, cursor, q, status, from, to, preset, archived = false, ...equal }: RunFilter): Promise<Page<RunRow>> {
    const query = this.db.table(RunEntity).createQueryBuilder('r').where({ isArchived: archived });
    for (const [field, value] of Object.entries({ ...equal, presetName: preset })) {
      if (value !== undefined) query.andWhere({ [field]: value });
    }
    if (status) query.andWhere({ status: In(status) });
    if (q) query.andWhere(this.db.holds('r.search', ':q'), { q: searchable(q) });
    if (from) query.andWhere('r.createdAt >= :from', { from: new Date(from).toISOString() });
    if (to) query.andWhere('r.createdAt <= :to', { to: new Date(to).toISOString() });
    return pageBy(query, 'position', { limit, cursor }, 'DESC');
  }

  withStatus(statuses: readonly RunStatus[]): Promise<RunRow[]> {
    return this.db.table(RunEntity).find({ where: { status: In(statuses) }, order: { position: 'ASC' } });
  }

  active(): Promise<RunRow[]> {
    return this.withStatus(ACTIVE_STATUSES);
  }

  hasAny(suiteId: string): Promise<boolean> {
    return this.db.table(RunEntity).existsBy({ suiteId });
  }

  countActive(createdBy: string): Promise<number> {
    return this.db.table(RunEntity).countBy({ createdBy, status: In(ACTIVE_STATUSES) });
  }

  /** The completed run before this one, of the same preset or, like it, of none. */
  previous({ suiteId, presetId, position }: RunRow): Promise<RunRow | null> {
    return this.db.table(RunEntity).findOne({
      where: {
        suiteId,
        presetId: presetId ?? IsNull(),
        status: 'completed',
        isArchived: false,
        position: LessThan(position),
      },
      order: { position: 'DESC' },
    });
  }

  keepBaselineFile(runId: string, figures: RunFigures): Promise<void> {
    return this.editing(runId, () => putRows(this.db, BaselineEntity, [{ runId, figures }]));
  }

  async baselineFile(runId: string): Promise<RunFigures | null> {
    return (await this.db.table(BaselineEntity).findOneBy({ runId }))?.figures ?? null;
  }
}
