import {
  type FrozenCase,
  type Grade,
  type Outcome,
  type ResultFigures,
  type Review,
  say,
  type Turn,
  type Verdict,
} from '@pxchat/contracts';
import { Between } from 'typeorm';
import type { Database } from '../database';
import { tagsOf } from '../entities/columns';
import { type Digest, ResultEntity, type ResultRow } from '../entities/runs';
import { found } from '../refusals';

const SCAN_SIZE = 5000;

/** The results from one `seq` to another, both included. */
export interface Span {
  runId: string;
  from: number;
  to: number;
}

export type ResultWithCase = ResultRow & { case: FrozenCase };
export type WholeResult = ResultWithCase & { turn: Turn | null; grade: Grade | null };

/** A row as the driver gives it: JSON is still text, and SQLite's booleans are numbers. */
type Raw<Row, Json extends keyof Row> = Omit<Row, Json> & Record<Json, string | null>;

function parse<T>(json: string | null): T | null {
  return json === null ? null : (JSON.parse(json) as T);
}

/** Reads results. Figures never load a trace. */
export class Results {
  constructor(private readonly db: Database) {}

  async get(id: string): Promise<ResultRow> {
    return found(await this.db.table(ResultEntity).findOneBy({ id, isContext: false }), say('result', '結果'), id);
  }

  /** Results with their cases, answers and grades, context included. */
  async whole({ runId, from, to }: Span): Promise<WholeResult[]> {
    const rows = await this.db.manager.sql<Raw<WholeResult, 'reviews' | 'digest' | 'case' | 'turn' | 'grade'>[]>`
      SELECT r.*, k.frozen AS "case", t.turn, g.grade FROM results r
      JOIN run_cases k ON k."runId" = r."runId" AND k.position = r."casePosition"
      LEFT JOIN result_turns t ON t."runId" = r."runId" AND t.seq = r.seq
      LEFT JOIN result_grades g ON g."runId" = r."runId" AND g.seq = r.seq
      WHERE r."runId" = ${runId} AND r.seq BETWEEN ${from} AND ${to} ORDER BY r.seq`;
    return rows.map((row) => ({
      ...row,
      isContext: Boolean(row.isContext),
      isTransient: Boolean(row.isTransient),
      isSpotCheck: Boolean(row.isSpotCheck),
      reviews: parse(row.reviews),
      digest: parse(row.digest),
      case: parse(row.case) as FrozenCase,
      turn: parse(row.turn),
      grade: parse(row.grade),
    }));
  }

  /** A run's results in spans of `size`, for reading it with flat memory. */
  async *spans(runId: string, size = SCAN_SIZE): AsyncGenerator<Span> {
    const last = (await this.db.table(ResultEntity).maximum('seq', { runId })) ?? -1;
    for (let from = 0; from <= last; from += size) yield { runId, from, to: from + size - 1 };
  }

  rows({ runId, from, to }: Span): Promise<ResultRow[]> {
    return this.db.table(ResultEntity).find({ where: { runId, seq: Between(from, to) }, order: { seq: 'ASC' } });
  }

  async figures(runId: string): Promise<ResultFigures[]> {
    const figures: ResultFigures[] = [];
    for await (const { from, to } of this.spans(runId)) {
      const rows = await this.db.manager.sql<Raw<ResultFigures & ResultRow, 'tags' | 'reviews' | 'digest'>[]>`
        SELECT r.variant, r.sample, r."machineOutcome", r.reviews, r.digest,
          k."caseKey", k."contentHash", k.cluster, k."isReleaseCritical", k.tags
        FROM results r JOIN run_cases k ON k."runId" = r."runId" AND k.position = r."casePosition"
        WHERE r."runId" = ${runId} AND r.seq BETWEEN ${from} AND ${to} AND NOT r."isContext" ORDER BY r.seq`;
      for (const { variant, caseKey, contentHash, cluster, sample, machineOutcome, ...row } of rows) {
        const { scores = null, agentUsd = null, latencyMs = null } = parse<Digest>(row.digest) ?? {};
        figures.push({
          variant,
          caseKey,
          contentHash,
          cluster,
          sample,
          machineOutcome,
          scores,
          agentUsd,
          latencyMs,
          isReleaseCritical: Boolean(row.isReleaseCritical),
          tags: tagsOf(row.tags ?? ''),
          review: parse<Review[]>(row.reviews)?.at(-1)?.verdict ?? null,
        });
      }
    }
    return figures;
  }

  /** How many results each variant has of each outcome so far. */
  async tally(runId: string): Promise<{ variant: number; outcome: Outcome; count: number }[]> {
    const rows = await this.db.manager.sql<{ variant: number; outcome: Outcome; count: number | string }[]>`
      SELECT outcome, variant, COUNT(*) AS count FROM results WHERE "runId" = ${runId} AND outcome IS NOT NULL GROUP BY 1, 2`;
    return rows.map((row) => ({ ...row, count: Number(row.count) }));
  }

  /** The judge's and the reviewer's verdict on each spot-checked result, of one run or of all. */
  async spotChecks(runId?: string): Promise<{ judge: Verdict; reference: Verdict }[]> {
    const query = this.db.table(ResultEntity).createQueryBuilder('r').where('r.isSpotCheck');
    const rows = await (runId ? query.andWhere({ runId }) : query).getMany();
    return rows.flatMap(({ judgeVerdict: judge, reviews }) => {
      const reference = reviews?.at(-1)?.verdict;
      return judge && reference ? [{ judge, reference }] : [];
    });
  }
}
