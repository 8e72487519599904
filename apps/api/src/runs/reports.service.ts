import { Readable } from 'node:stream';
import { Injectable, type StreamableFile } from '@nestjs/common';
import { baselineVariantFor, compare, type RunVariant } from '@pxchat/comparison';
import {
  type CompareRequest,
  type Comparison,
  Refusal,
  type ReportFormat,
  type Result,
  type RunFigures,
  say,
} from '@pxchat/contracts';
import { writeReport } from '@pxchat/exchange';
import { baselineOf, figuresOf, presentRun, Workspace } from '@pxchat/runs';
import { type RunRow, Store } from '@pxchat/store';
import { download } from '../http/streams';
import { presentResult, variantIndex } from '../results/present-result';

/** Few enough that answers of a megabyte still leave memory flat. */
const RESULTS_PER_READ = 100;

/** Comparisons and exports. */
@Injectable()
export class ReportsService {
  constructor(
    private readonly workspace: Workspace,
    private readonly store: Store,
  ) {}

  async compare({
    base: reference,
    candidate: id,
    baseVariant,
    candidateVariant,
  }: CompareRequest): Promise<Comparison[]> {
    const run = await this.store.runs.get(id);
    const base = typeof reference === 'string' ? await this.figuresFor(reference, run) : reference;
    const candidate = await figuresOf(this.store, run);
    const isOneRun = base.runId === run.id && candidate.manifest.variants.length > 1;
    const chosenBase = baseVariant ? variantIndex(base.manifest, baseVariant) : isOneRun ? 0 : null;
    const chosen = candidateVariant
      ? [variantIndex(candidate.manifest, candidateVariant)]
      : [...candidate.manifest.variants.keys()].filter((variant) => !isOneRun || variant !== chosenBase);
    const comparisons = chosen.flatMap((variant) => against(base, chosenBase, { figures: candidate, variant }));
    if (comparisons.length > 0) return comparisons;
    const labels = base.manifest.variants.map(({ label }) => label).join(', ');
    throw new Refusal(
      'invalid',
      say(
        `The base run has several variants (${labels}). Name the one to compare with.`,
        `比較元のランには複数のバリアントがあります（${labels}）。比較するものを指定してください。`,
      ),
    );
  }

  async exportFile(id: string, format: ReportFormat): Promise<StreamableFile> {
    const row = await this.store.runs.get(id);
    const run = await presentRun(this.workspace, row);
    const name = `${run.suite}-run-${run.number}`;
    if (format === 'baseline') {
      if (row.status !== 'completed')
        throw new Refusal(
          'conflict',
          say('Only a completed run can be a baseline.', '基準にできるのは完了したランだけです。'),
        );
      const body = Readable.from([JSON.stringify(await figuresOf(this.store, row))], { objectMode: false });
      return download(`${name}-baseline`, { body, contentType: 'application/json', extension: 'json' });
    }
    const comparisons = format === 'markdown' || format === 'html' ? await this.gateComparisons(row) : [];
    const { total: reviewed } = await this.store.resultLists.page(row, {
      queue: 'exceptions',
      reviewed: true,
      limit: 1,
    });
    return download(
      name,
      await writeReport(format, {
        run,
        manifest: row.manifest,
        reviewed,
        comparisons,
        results: () => this.results(row),
      }),
    );
  }

  /** The comparisons with the baseline that the run was gated against. */
  private async gateComparisons(run: RunRow): Promise<Comparison[]> {
    const { baselineVariant, variants } = run.manifest;
    if (baselineVariant) return this.compare({ base: run.id, candidate: run.id, baseVariant: baselineVariant });
    const base = await baselineOf(this.store, run);
    if (!base) return [];
    const figures = await figuresOf(this.store, run);
    return variants.flatMap((_, variant) => against(base, null, { figures, variant }));
  }

  private async figuresFor(reference: string, run: RunRow): Promise<RunFigures> {
    const { runs, presets, suites } = this.store;
    if (reference === 'previous') {
      const previous = await runs.previous(run);
      if (previous) return figuresOf(this.store, previous);
      throw new Refusal(
        'not_found',
        say(
          'The suite has no earlier completed run with the same preset, or likewise with none.',
          'このランより前に完了した、同じプリセット（またはプリセットなし）のランはありません。',
        ),
      );
    }
    if (reference !== 'baseline') return figuresOf(this.store, await runs.get(reference));
    const file = await runs.baselineFile(run.id);
    if (file) return file;
    const pinned = (await presets.byId(run.presetId))?.baselineRunId ?? (await suites.get(run.suiteId)).baselineRunId;
    const id = run.manifest.baselineRunId ?? pinned;
    if (id && id !== run.id) return figuresOf(this.store, await runs.get(id));
    throw new Refusal(
      'not_found',
      say('No other run is pinned as the baseline.', '他のランが基準ランに設定されていません。'),
    );
  }

  private async *results(run: RunRow): AsyncGenerator<Result> {
    for await (const span of this.store.results.spans(run.id, RESULTS_PER_READ)) {
      for (const row of await this.store.results.whole(span))
        if (!row.isContext) yield presentResult(run.manifest, row);
    }
  }
}

/** Nothing where the base has several variants and none with the candidate's label. */
function against(figures: RunFigures, chosen: number | null, candidate: RunVariant): Comparison[] {
  const variant =
    chosen ?? baselineVariantFor(figures, candidate.figures.manifest.variants[candidate.variant]?.label ?? '');
  return variant === null ? [] : [compare({ figures, variant }, candidate)];
}
