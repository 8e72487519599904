import type { Page, PageQuery, Scenario, ScenarioFields } from '@pxchat/contracts';
import type { Database } from '../database';
import { CaseEntity, ScenarioEntity, type ScenarioRow } from '../entities/suites';
import { putRows } from '../rows';

export class Scenarios {
  constructor(private readonly db: Database) {}

  async all(suiteId: string): Promise<ScenarioFields[]> {
    return (await this.db.table(ScenarioEntity).find({ where: { suiteId }, order: { scenarioKey: 'ASC' } })).map(
      toFields,
    );
  }

  async find(suiteId: string, scenarioKey: string): Promise<Scenario | null> {
    const row = await this.db.table(ScenarioEntity).findOneBy({ suiteId, scenarioKey });
    return row && this.withTurns(row);
  }

  async page(suiteId: string, { limit, cursor }: PageQuery): Promise<Page<Scenario>> {
    const skip = Number(cursor ?? 0);
    const [rows, total] = await this.db
      .table(ScenarioEntity)
      .findAndCount({ where: { suiteId }, order: { scenarioKey: 'ASC' }, skip, take: limit });
    const items = await Promise.all(rows.map((row) => this.withTurns(row)));
    return { items, total, nextCursor: skip + limit < total ? String(skip + limit) : null };
  }

  save(suiteId: string, scenarios: ScenarioFields[]): Promise<void> {
    const rows = scenarios.map((scenario) => ({ ...scenario, suiteId }));
    return this.db.write(`cases ${suiteId}`, () => putRows(this.db, ScenarioEntity, rows, { replace: true }));
  }

  async remove(suiteId: string, scenarioKey: string): Promise<void> {
    await this.db.write(`cases ${suiteId}`, () => this.db.table(ScenarioEntity).delete({ suiteId, scenarioKey }));
  }

  private async withTurns(row: ScenarioRow): Promise<Scenario> {
    const turns = await this.db.table(CaseEntity).countBy({ suiteId: row.suiteId, scenarioKey: row.scenarioKey });
    return { ...toFields(row), turns };
  }
}

function toFields({ suiteId, ...fields }: ScenarioRow): ScenarioFields {
  return fields;
}
