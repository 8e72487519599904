import { Injectable } from '@nestjs/common';
import {
  type Case,
  type CaseHistoryEntry,
  type FailureSummary,
  OFFLINE,
  type Page,
  type PageQuery,
  type ResultDetail,
  type ResultQuery,
  type ResultSummary,
} from '@pxchat/contracts';
import { Store, type WholeResult } from '@pxchat/store';
import { memoize, pick } from 'es-toolkit';
import { CasesService } from '../cases/cases.service';
import { presentResult, summariseResult, variantIndex } from './present-result';

@Injectable()
export class ResultsService {
  constructor(
    private readonly store: Store,
    private readonly cases: CasesService,
  ) {}

  async page(runId: string, { variant, ...filter }: ResultQuery): Promise<Page<ResultSummary>> {
    const run = await this.store.runs.get(runId);
    const { manifest } = run;
    const page = await this.store.resultLists.page(run, {
      ...filter,
      variant: variant ? variantIndex(manifest, variant) : undefined,
    });
    return { ...page, items: page.items.map((row) => summariseResult(manifest, row)) };
  }

  async get(id: string): Promise<ResultDetail> {
    const { runId, conversation, seq } = await this.store.results.get(id);
    const { manifest } = await this.store.runs.get(runId);
    const earlier = await this.store.results.whole({ runId, from: conversation, to: seq });
    const result = earlier.pop() as WholeResult;
    const history = earlier.map((one) => ({ prompt: one.case.prompt, answer: one.turn?.answer ?? null }));
    return { ...presentResult(manifest, result), history, reviews: result.reviews ?? [] };
  }

  async failures(runId: string): Promise<FailureSummary> {
    return { causes: await this.store.resultLists.causes((await this.store.runs.get(runId)).id) };
  }

  async history(slug: string, caseKey: string, query: PageQuery): Promise<Page<CaseHistoryEntry>> {
    const page = await this.store.resultLists.history((await this.store.suites.get(slug)).id, caseKey, query);
    const runOf = memoize((id: string) => this.store.runs.get(id));
    const items = page.items.map(async (row) => {
      const { manifest, number, createdAt } = await runOf(row.runId);
      const usesOfflineModel = manifest.variants[row.variant]?.model?.api === OFFLINE;
      return { ...summariseResult(manifest, row), runNumber: number, runCreatedAt: createdAt, usesOfflineModel };
    });
    return { ...page, items: await Promise.all(items) };
  }

  /** The answer is kept beside the case, never as its reference: nobody has said that it is right. */
  async draftCase(id: string): Promise<Case> {
    const result = await this.get(id);
    const { suiteId } = await this.store.runs.get(result.runId);
    return this.cases.draft(suiteId, `${result.caseKey}-draft`, {
      ...pick(result.case, ['prompt', 'expected', 'notes', 'answerLanguage', 'tags', 'expectedSignals', 'checks']),
      caseType: 'exploratory',
      source: 'result',
      sourceCaseId: null,
      metadata: { resultId: id, answer: result.turn?.answer ?? null },
    });
  }
}
