import {
  type Case,
  type CaseFacets,
  type CaseFields,
  type CaseFilter,
  type CaseQuery,
  type Page,
  say,
} from '@pxchat/contracts';
import { chunk } from 'es-toolkit';
import { In, type SelectQueryBuilder } from 'typeorm';
import { v7 as uuid } from 'uuid';
import type { Database } from '../database';
import { tagsOf, tagText } from '../entities/columns';
import { CaseEntity, type CaseRow } from '../entities/suites';
import { found } from '../refusals';
import { now, pageBy, putRows, searchable } from '../rows';

const SCAN_SIZE = 1000;

export interface CaseOutline extends Pick<CaseRow, 'position' | 'caseKey' | 'scenarioKey' | 'scenarioTurn'> {
  isReleaseCritical: 0 | 1;
}

/** A row as the driver gives it. Reading many this way takes a fraction of the time that entities do. */
type StoredCase = Omit<CaseRow, 'tags' | 'content'> & { tags: string; content: string };

interface SharedTurn {
  scenarioKey: string;
  scenarioTurn: number;
  first: string;
  second: string;
}

export class Cases {
  constructor(private readonly db: Database) {}

  /** Reads and writes of a suite's cases and scenarios in `work` see no other writer. */
  editing<T>(suiteId: string, work: () => Promise<T>): Promise<T> {
    return this.db.write(`cases ${suiteId}`, work);
  }

  async find(suiteId: string, caseKey: string): Promise<Case | null> {
    const row = await this.db.table(CaseEntity).findOneBy({ suiteId, caseKey });
    return row && toCase(row);
  }

  async get(suiteId: string, caseKey: string): Promise<Case> {
    return found(await this.find(suiteId, caseKey), say('case', 'ケース'), caseKey);
  }

  async page(suiteId: string, { limit, cursor, ...filter }: CaseQuery): Promise<Page<Case>> {
    const page = await pageBy(this.matching(suiteId, filter), 'position', { limit, cursor });
    return { ...page, items: page.items.map(toCase) };
  }

  /** Every matching case in the suite's order, read a part at a time. */
  async *scan(suiteId: string, filter: CaseFilter = {}): AsyncGenerator<Case> {
    for (let after: number | undefined = -1; after !== undefined;) {
      const query = this.matching(suiteId, filter).andWhere('c.position > :after', { after });
      const rows: StoredCase[] = await query.select('c.*').orderBy('c.position').limit(SCAN_SIZE).getRawMany();
      yield* rows.map(decoded).map(toCase);
      after = rows[SCAN_SIZE - 1]?.position;
    }
  }

  all(suiteId: string, filter: CaseFilter = {}): Promise<Case[]> {
    return Array.fromAsync(this.scan(suiteId, filter));
  }

  /** The active cases in the suite's order. */
  outline(suiteId: string): Promise<CaseOutline[]> {
    return this.db.manager.sql`
      SELECT position, "caseKey", "scenarioKey", "scenarioTurn", CAST("isReleaseCritical" AS integer) AS "isReleaseCritical"
      FROM cases WHERE "suiteId" = ${suiteId} AND "workflowStatus" = 'active' ORDER BY position`;
  }

  /** Cases by their position in the suite. */
  async at(suiteId: string, positions: number[]): Promise<Map<number, Case>> {
    const cases = new Map<number, Case>();
    for (const part of chunk(positions, SCAN_SIZE)) {
      const rows = await this.db.manager.sql<
        StoredCase[]
      >`SELECT * FROM cases WHERE "suiteId" = ${suiteId} AND position IN (${() => part})`;
      for (const row of rows) cases.set(row.position, toCase(decoded(row)));
    }
    return cases;
  }

  async keys(suiteId: string, filter: CaseFilter): Promise<string[]> {
    const rows = await this.matching(suiteId, filter).select('c.caseKey', 'key').getRawMany<{ key: string }>();
    return rows.map(({ key }) => key);
  }

  async count(suiteId: string, filter: CaseFilter = {}): Promise<number> {
    const row = await this.matching(suiteId, filter)
      .select('COUNT(*)', 'total')
      .getRawOne<{ total: number | string }>();
    return Number(row?.total);
  }

  /** Adds the cases without an `id` at the end of the suite, and gives the others their next revision. */
  save(suiteId: string, cases: { id?: string; fields: CaseFields }[]): Promise<void> {
    return this.editing(suiteId, async () => {
      const table = this.db.table(CaseEntity);
      let last = (await table.maximum('position', { suiteId })) ?? 0;
      for (const part of chunk(cases, SCAN_SIZE)) {
        const ids = part.flatMap(({ id }) => id ?? []);
        const select = { id: true, position: true, revision: true, createdAt: true };
        const stored = new Map(
          (ids.length ? await table.find({ select, where: { id: In(ids) } }) : []).map((row) => [row.id, row]),
        );
        const updatedAt = now();
        const rows = part.map(({ id = uuid(), fields }) => {
          const { position = ++last, revision = 0, createdAt = updatedAt } = stored.get(id) ?? {};
          return { ...toColumns(fields), id, suiteId, position, revision: revision + 1, createdAt, updatedAt };
        });
        await putRows(this.db, CaseEntity, rows, { replace: true });
      }
    });
  }

  async remove(suiteId: string, id: string): Promise<void> {
    await this.editing(suiteId, () => this.db.table(CaseEntity).delete({ id }));
  }

  /** Two cases that hold one turn of a scenario, if there are any. A disabled case leaves its turn free. */
  async sharedTurn(suiteId: string): Promise<SharedTurn | undefined> {
    const [shared] = await this.db.manager.sql<SharedTurn[]>`
      SELECT "scenarioKey", "scenarioTurn", MIN("caseKey") AS first, MAX("caseKey") AS second FROM cases
      WHERE "suiteId" = ${suiteId} AND "scenarioKey" IS NOT NULL AND "workflowStatus" <> 'disabled'
      GROUP BY 1, 2 HAVING COUNT(*) > 1 LIMIT 1`;
    return shared;
  }

  async facets(suiteId: string): Promise<CaseFacets> {
    const groups = await this.db.manager.sql<Record<keyof CaseFacets | 'shared' | 'total', string | null>[]>`
      SELECT c.tags, s.tags AS shared, "workflowStatus", "caseType", source, "sourceStatus", COUNT(*) AS total
      FROM cases c LEFT JOIN scenarios s ON s."suiteId" = c."suiteId" AND s."scenarioKey" = c."scenarioKey"
      WHERE c."suiteId" = ${suiteId} GROUP BY 1, 2, 3, 4, 5, 6`;
    const tally = (field: keyof CaseFacets): CaseFacets['tags'] => {
      const counts = new Map<string, number>();
      for (const group of groups) {
        const values =
          field === 'tags' ? [group.tags, group.shared].flatMap((text) => tagsOf(text ?? '')) : [group[field]];
        for (const value of new Set(values))
          if (value) counts.set(value, (counts.get(value) ?? 0) + Number(group.total));
      }
      return [...counts].map(([value, count]) => ({ value, count })).sort((a, b) => b.count - a.count);
    };
    return {
      tags: tally('tags'),
      workflowStatus: tally('workflowStatus'),
      caseType: tally('caseType'),
      source: tally('source'),
      sourceStatus: tally('sourceStatus'),
    };
  }

  private matching(suiteId: string, { q, tags = [], ...equal }: CaseFilter): SelectQueryBuilder<CaseRow> {
    const query = this.db.table(CaseEntity).createQueryBuilder('c').where({ suiteId });
    for (const [field, value] of Object.entries(equal)) if (value !== undefined) query.andWhere({ [field]: value });
    if (q) query.andWhere(this.db.holds('c.search', ':q'), { q: searchable(q) });
    if (tags.length > 0) {
      const hasTag = (column: string): string => tags.map((_, i) => this.db.holds(column, `:tag${i}`)).join(' OR ');
      query.andWhere(
        `(${hasTag('c.tags')} OR c.scenarioKey IN (SELECT "scenarioKey" FROM scenarios s WHERE s."suiteId" = :suiteId AND (${hasTag('s.tags')})))`,
        { suiteId, ...Object.fromEntries(tags.map((tag, i) => [`tag${i}`, tagText(tag)])) },
      );
    }
    return query;
  }
}

function toColumns(
  fields: CaseFields,
): Omit<CaseRow, 'id' | 'suiteId' | 'position' | 'revision' | 'createdAt' | 'updatedAt'> {
  const {
    caseKey,
    caseType,
    workflowStatus,
    source,
    sourceStatus,
    scenarioKey,
    scenarioTurn,
    isReleaseCritical,
    tags,
    ...content
  } = fields;
  const { prompt, promptJa, promptEn, expected, expectedJa, expectedEn, notes, sourceCaseId } = content;
  const search = searchable(
    caseKey,
    sourceCaseId,
    prompt,
    promptJa,
    promptEn,
    expected,
    expectedJa,
    expectedEn,
    notes,
    ...tags,
  );
  return {
    caseKey,
    caseType,
    workflowStatus,
    source,
    sourceStatus,
    scenarioKey,
    scenarioTurn,
    isReleaseCritical,
    tags,
    content,
    search,
  };
}

function decoded(row: StoredCase): CaseRow {
  return {
    ...row,
    isReleaseCritical: Boolean(row.isReleaseCritical),
    tags: tagsOf(row.tags),
    content: JSON.parse(row.content),
  };
}

function toCase({ id, caseKey, suiteId, position, search, content, ...columns }: CaseRow): Case {
  return { id, caseKey, ...content, ...columns };
}
