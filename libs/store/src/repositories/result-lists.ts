import {
  Cause,
  type FailureSummary,
  type FrozenCase,
  type Page,
  type PageQuery,
  type ResultQuery,
} from '@pxchat/contracts';
import { In, IsNull, Not, type SelectQueryBuilder } from 'typeorm';
import type { Database } from '../database';
import { tagText } from '../entities/columns';
import { ResultEntity, type ResultRow, RunCaseEntity, type RunRow } from '../entities/runs';
import { pageBy, searchable } from '../rows';
import type { ResultWithCase } from './results';

export type ResultFilter = Omit<ResultQuery, 'variant'> & { variant?: number };

/** Pages of results. They never load a trace. */
export class ResultLists {
  constructor(private readonly db: Database) {}

  async page({ id: runId, plannedPerVariant, manifest }: RunRow, filter: ResultFilter): Promise<Page<ResultWithCase>> {
    const { limit, cursor, ...conditions } = filter;
    const isWhole = Object.values(conditions).every((value) => value === undefined);
    const total = isWhole ? plannedPerVariant * manifest.variants.length : undefined;
    const matching = this.matching(runId, filter);
    const page = await (filter.wholeCases
      ? this.pageOfCases(runId, matching, filter)
      : pageBy(matching, 'seq', { limit, cursor, total, mayBeRare: !isWhole }));
    return { ...page, items: await this.withCases(runId, page.items) };
  }

  /** A case's results in the runs that are not archived, a page of runs at a time, newest first. */
  async history(suiteId: string, caseKey: string, { limit, cursor }: PageQuery): Promise<Page<ResultWithCase>> {
    const runs = await this.db.manager.sql<{ id: string; number: number }[]>`
      SELECT id, number FROM runs WHERE "suiteId" = ${suiteId} AND NOT "isArchived"
      AND EXISTS (SELECT 1 FROM run_cases WHERE "runId" = runs.id AND "caseKey" = ${caseKey}) ORDER BY number DESC`;
    const older = runs.filter(({ number }) => number < Number(cursor ?? Infinity));
    const items: ResultWithCase[] = [];
    for (const { id } of older.slice(0, limit)) {
      // Asked for this order, SQLite would walk the whole run instead of looking the case up.
      const rows = (await this.matching(id, { caseKey: [caseKey] }).getMany()).sort((a, b) => a.seq - b.seq);
      items.push(...(await this.withCases(id, rows)));
    }
    return { items, total: runs.length, nextCursor: older.length > limit ? String(older[limit - 1]?.number) : null };
  }

  /** The most frequent first. A result that broke several kinds of condition counts once under each. */
  async causes(runId: string): Promise<FailureSummary['causes']> {
    const counts = Cause.options.map((cause) => `COUNT(*) FILTER (WHERE ${this.failedBy(cause)}) AS "${cause}"`);
    const row = await this.matching(runId, { outcome: ['fail', 'error', 'unscored'] })
      .select(counts)
      .getRawOne<Record<Cause, number | string>>();
    return Cause.options
      .map((cause) => ({ cause, count: Number(row?.[cause]) }))
      .filter(({ count }) => count > 0)
      .sort((a, b) => b.count - a.count);
  }

  /** A quote inside any text of the digest is escaped, so only a finding's kind can match. */
  private failedBy(cause: Cause): string {
    if (cause === 'error' || cause === 'unscored') return `r.outcome = '${cause}'`;
    return `r.outcome = 'fail' AND ${this.db.holds('r.digest', `'"kind":"${cause}"'`)}`;
  }

  private matching(runId: string, filter: Partial<ResultFilter>): SelectQueryBuilder<ResultRow> {
    const { outcome, queue, reviewed, variant, caseKey, tag, q, cause, different } = filter;
    const query = this.db.table(ResultEntity).createQueryBuilder('r').where('r.runId = :runId', { runId });
    const ofCases = (condition: string, values: Record<string, unknown>): unknown =>
      query.andWhere(
        `r.casePosition IN (SELECT position FROM run_cases k WHERE k."runId" = :runId AND ${condition})`,
        values,
      );
    query.andWhere(outcome ? { outcome: In(outcome) } : { isContext: false });
    // Spelled as in the index results_exceptions, or SQLite would not use it.
    if (queue === 'exceptions') query.andWhere(`(r.outcome IN ('fail', 'error', 'unscored') OR r.reviews IS NOT NULL)`);
    if (queue === 'spot-check') query.andWhere('r.isSpotCheck');
    if (reviewed !== undefined) query.andWhere({ reviews: reviewed ? Not(IsNull()) : IsNull() });
    if (variant !== undefined) query.andWhere({ variant });
    if (cause) query.andWhere(this.failedBy(cause));
    if (different) {
      query.andWhere(`r.casePosition IN (SELECT "casePosition" FROM results d WHERE d."runId" = :runId
        GROUP BY 1 HAVING MIN(d.outcome) <> MAX(d.outcome))`);
    }
    if (caseKey) ofCases('k."caseKey" IN (:...caseKey)', { caseKey });
    if (tag) ofCases(this.db.holds('k.tags', ':tag'), { tag: tagText(tag) });
    if (q) ofCases(this.db.holds('k.search', ':q'), { q: searchable(q) });
    return query;
  }

  private async pageOfCases(
    runId: string,
    matching: SelectQueryBuilder<ResultRow>,
    paging: PageQuery,
  ): Promise<Page<ResultRow>> {
    const cases = this.db
      .table(RunCaseEntity)
      .createQueryBuilder('c')
      .select(['c.runId', 'c.position'])
      .where(
        `c.runId = :runId AND c.position IN (${matching.select('r.casePosition').getQuery()})`,
        matching.getParameters(),
      );
    const page = await pageBy(cases, 'position', paging);
    const items = await this.db.table(ResultEntity).find({
      where: { runId, casePosition: In(page.items.map(({ position }) => position)) },
      order: { casePosition: 'ASC', variant: 'ASC', sample: 'ASC' },
    });
    return { ...page, items };
  }

  private async withCases(runId: string, rows: ResultRow[]): Promise<ResultWithCase[]> {
    if (rows.length === 0) return [];
    const positions = [...new Set(rows.map(({ casePosition }) => casePosition))];
    const cases = await this.db.manager.sql<{ position: number; frozen: string }[]>`
      SELECT position, frozen FROM run_cases WHERE "runId" = ${runId} AND position IN (${() => positions})`;
    const frozen = new Map(cases.map((row) => [row.position, JSON.parse(row.frozen) as FrozenCase]));
    return rows.map((row) => ({ ...row, case: frozen.get(row.casePosition) as FrozenCase }));
  }
}
