import { Readable } from 'node:stream';
import { Injectable, StreamableFile } from '@nestjs/common';
import { type EvalRunQuery, type NewEvalRun, type OmniReply, say } from '@pxchat/contracts';
import { Lifecycle, refusePaused } from '@pxchat/runs';
import { found, type PromptSetRow, type RunRow, Store } from '@pxchat/store';
import { sumBy } from 'es-toolkit';
import type { Caller } from '../http/endpoint';
import { StartsService } from '../runs/starts.service';
import { blocked, recoded } from './operation';
import { evalResult, runHeader, shownVariant } from './present-run';
import { PROMPTS, refuseTooMany } from './prompts';

const RESULTS_PER_READ = 200;

/** The runs of prompt sets. Runs of other suites do not exist on this API. */
@Injectable()
export class EvalRunsService {
  constructor(
    private readonly store: Store,
    private readonly starts: StartsService,
  ) {}

  async list({ prompt_set_id, archived }: EvalRunQuery): Promise<OmniReply<'ai-eval runs-list'>> {
    const { suiteId } = await this.store.promptSets.get(prompt_set_id);
    const { items } = await this.store.runs.page({ suiteId, archived, limit: 2 ** 30 });
    const runs = items.map(async (run) => {
      const total = run.plannedPerVariant;
      return { ...runHeader(run), stats: { terminal: run.firstEnd ? total : await this.terminal(run), total } };
    });
    return { runs: await Promise.all(runs) };
  }

  async start({ prompt_set_id, description, run_config }: NewEvalRun, caller: Caller): Promise<StreamableFile> {
    const { branch_id: branch, repeat_count: samples } = run_config;
    const set = await this.store.promptSets.get(prompt_set_id);
    await refusePaused(this.store);
    if (branch) await this.refuseForeignBranch(set, branch);
    await this.refuseSize(set, samples);
    const variants = [{ agent: set.agentId, branch }];
    const started = this.starts.start(set.suiteId, { variants, grading: 'accuracy', samples, description }, caller);
    const run = await recoded(started, { invalid: 'blocked', conflict: 'blocked' });
    return this.withRun({ job_count: run.plannedPerVariant }, run);
  }

  async get(id: string): Promise<StreamableFile> {
    return this.withRun({}, await this.find(id));
  }

  async cancel(id: string): Promise<StreamableFile> {
    const cancelled = await this.stop(await this.find(id), { isArchived: true });
    const run = await this.find(id);
    return this.withRun({ cancelled, total: run.plannedPerVariant }, run);
  }

  async archive(id: string): Promise<{ is_archived: true }> {
    await this.stop(await this.find(id), { isArchived: true });
    return { is_archived: true };
  }

  async restore(id: string): Promise<{ is_archived: false }> {
    await this.store.runs.update((await this.find(id)).id, { isArchived: false });
    return { is_archived: false };
  }

  /** Cancels a set's unfinished runs, and returns the number of jobs that this stopped. */
  async stopAll(suiteId: string): Promise<number> {
    let cancelled = 0;
    for (const run of await this.store.runs.withStatus(['queued', 'running', 'paused', 'failed'])) {
      if (run.suiteId === suiteId) cancelled += await this.stop(run);
    }
    return cancelled;
  }

  private async find(id: string): Promise<RunRow> {
    const run = await this.store.runs.get(id);
    return found((await this.store.promptSets.find(run.suiteId)) && run, say('run', 'ラン'), id);
  }

  private stop(run: RunRow, changes?: { isArchived: true }): Promise<number> {
    return this.store.runs.editing(run.id, async () => {
      const open = run.plannedPerVariant - (await this.terminal(run));
      await new Lifecycle(this.store).cancel(run.id);
      if (changes) await this.store.runs.update(run.id, changes);
      return open;
    });
  }

  private async terminal(run: RunRow): Promise<number> {
    const tally = await this.store.results.tally(run.id);
    return sumBy(tally, ({ variant, count }) => (variant === shownVariant(run) ? count : 0));
  }

  private async refuseForeignBranch(set: PromptSetRow, id: string): Promise<void> {
    const row = await this.store.agents.branchById(id);
    const branch = found(row?.closedAt ? null : row, say('branch', 'ブランチ'), id);
    if (branch.agentId === set.agentId) return;
    throw blocked(
      `The branch "${branch.name}" belongs to another agent setup than this prompt set.`,
      `ブランチ「${branch.name}」は、このプロンプトセットとは別のエージェント設定のものです。`,
    );
  }

  /** An import can have taken the suite past the limit on prompts. */
  private async refuseSize({ suiteId }: PromptSetRow, repeats: number): Promise<void> {
    const prompts = await this.store.cases.count(suiteId, PROMPTS);
    if (prompts === 0)
      throw blocked('The prompt set has no prompts to run.', 'プロンプトセットにプロンプトがありません。');
    await refuseTooMany(this.store, prompts);
    const { jobsPerRun } = await this.store.settings.workspace();
    if (prompts * repeats <= jobsPerRun) return;
    throw blocked(
      `This run would have ${prompts * repeats} jobs, and the limit is ${jobsPerRun}. Lower repeat_count, or have an admin raise jobsPerRun.`,
      `ジョブが ${prompts * repeats} 件になり、上限の ${jobsPerRun} 件を超えます。繰り返し回数を減らすか、管理者に上限（jobsPerRun）の変更を依頼してください。`,
    );
  }

  /** `{ ...fields, run }`. This API has no pages for results, so they are streamed and memory stays flat. */
  private withRun(fields: object, run: RunRow): StreamableFile {
    const { results } = this.store;
    const whole = JSON.stringify({ ...fields, run: { ...runHeader(run), results: [] } });
    const end = ']}}';
    async function* chunks(): AsyncGenerator<string> {
      yield whole.slice(0, -end.length);
      let separator = '';
      for await (const span of results.spans(run.id, RESULTS_PER_READ)) {
        const shown = (await results.whole(span)).filter((one) => !one.isContext && one.variant === shownVariant(run));
        if (shown.length === 0) continue;
        yield separator + shown.map((one) => JSON.stringify(evalResult(one, run))).join();
        separator = ',';
      }
      yield end;
    }
    const body = Readable.from(chunks(), { objectMode: false });
    return new StreamableFile(body, { type: 'application/json; charset=utf-8' });
  }
}
