import { Injectable, type StreamableFile } from '@nestjs/common';
import type { CaseFile, CaseFileFormat, ImportQuery, ImportReport } from '@pxchat/contracts';
import { completeCase, type ImportPlan, planImport, readCaseFile, writeCases } from '@pxchat/exchange';
import { createSuite, preview } from '@pxchat/runs';
import { Store } from '@pxchat/store';
import { download } from '../http/streams';

const PREVIEW_ROWS = 20;

@Injectable()
export class CaseFilesService {
  constructor(private readonly store: Store) {}

  /** All or nothing: a refused file leaves no suite behind either. */
  async importFile(slug: string, bytes: Buffer, query: ImportQuery): Promise<ImportReport> {
    const { suites, cases, scenarios } = this.store;
    const file = await readCaseFile(bytes, query);
    const planFor = async (suiteId: string | undefined): Promise<ImportPlan> =>
      planImport(file, suiteId ? await cases.all(suiteId) : [], suiteId ? await scenarios.all(suiteId) : [], query);
    if (query.dryRun) {
      const suite = await suites.find(slug);
      return report({ suite: slug, suiteCreated: !suite }, file, await planFor(suite?.id), query);
    }
    return this.store.transaction('suites', async () => {
      const known = await suites.find(slug);
      const { id: suiteId } = known ?? (await createSuite(this.store, { slug }));
      return cases.editing(suiteId, async () => {
        const plan = await planFor(suiteId);
        const disabled = toDisable(plan, query).map((one) => ({
          id: one.id,
          fields: completeCase({ workflowStatus: 'disabled' }, one),
        }));
        await scenarios.save(suiteId, plan.scenarios);
        await cases.save(suiteId, [...plan.rows.filter(({ action }) => action !== 'keep'), ...disabled]);
        return report({ suite: slug, suiteCreated: !known }, file, plan, query);
      });
    });
  }

  async exportFile(slug: string, format: CaseFileFormat): Promise<StreamableFile> {
    const { id } = await this.store.suites.get(slug);
    return download(
      `${slug}-cases`,
      await writeCases(format, this.store.cases.scan(id), await this.store.scenarios.all(id)),
    );
  }
}

function toDisable({ missing }: ImportPlan, { sync }: ImportQuery): ImportPlan['missing'] {
  return sync ? missing.filter(({ workflowStatus }) => workflowStatus !== 'disabled') : [];
}

function report(
  target: Pick<ImportReport, 'suite' | 'suiteCreated'>,
  file: CaseFile,
  plan: ImportPlan,
  query: ImportQuery,
): ImportReport {
  const { rows, missing } = plan;
  const { add = [], change = [], keep = [] } = Object.groupBy(rows, ({ action }) => action);
  return {
    ...target,
    dryRun: query.dryRun ?? false,
    added: add.length,
    changed: change.length,
    unchanged: keep.length,
    missing: missing.length,
    disabled: toDisable(plan, query).length,
    scenarios: new Set(rows.flatMap(({ fields }) => fields.scenarioKey ?? [])).size,
    caseKeys: rows.map(({ fields }) => fields.caseKey),
    changedKeys: change.map(({ fields }) => fields.caseKey),
    missingKeys: missing.map(({ caseKey }) => caseKey),
    columns: file.columns,
    warnings: file.warnings,
    preview: rows.slice(0, PREVIEW_ROWS).map(({ row, action, fields: { caseKey, prompt, expected } }) => ({
      row,
      action,
      caseKey,
      prompt: preview(prompt),
      expected: expected && preview(expected),
    })),
  };
}
