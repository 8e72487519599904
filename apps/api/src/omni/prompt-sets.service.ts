import { Injectable } from '@nestjs/common';
import type {
  NewPrompts,
  NewPromptSet,
  OmniReply,
  PromptSet,
  PromptSetEdit,
  PromptSetHeader,
  PromptSetQuery,
  PromptSetSummary,
} from '@pxchat/contracts';
import { createSuite } from '@pxchat/runs';
import { type PromptSetRow, Store } from '@pxchat/store';
import { EvalRunsService } from './eval-runs.service';
import { blocked, recoded } from './operation';
import { addPrompts, PROMPTS, replacePrompts } from './prompts';

/** Leaves room in a slug for the number that makes it unique. */
const STEM_CHARS = 240;

/** A prompt set's id is its suite's, and a prompt's id is its case's. */
@Injectable()
export class PromptSetsService {
  constructor(
    private readonly store: Store,
    private readonly runs: EvalRunsService,
  ) {}

  async list({ archived: isArchived = false, model_ids: agentIds }: PromptSetQuery): Promise<PromptSetSummary[]> {
    for (const id of agentIds ?? []) await this.store.agents.get(id);
    const sets = await this.store.promptSets.list({ isArchived });
    return Promise.all(sets.filter((set) => agentIds?.includes(set.agentId) ?? true).map((set) => this.summarise(set)));
  }

  async summary(id: string): Promise<PromptSetSummary> {
    return this.summarise(await this.store.promptSets.get(id));
  }

  async get(id: string): Promise<{ prompt_set: PromptSet }> {
    const { header } = await this.describe(await this.store.promptSets.get(id));
    const prompts = (await this.store.cases.all(id, PROMPTS)).map((one) => ({
      id: one.id,
      prompt_text: one.prompt,
      expectation: one.expected,
      created_at: one.createdAt,
      updated_at: one.updatedAt,
    }));
    return { prompt_set: { ...header, prompts } };
  }

  async create({ model_id, slug, name, description, prompts }: NewPromptSet): Promise<{ prompt_set: PromptSet }> {
    const { store } = this;
    const agent = await recoded(store.agents.get(model_id), { not_found: 'forbidden' });
    const id = await store.transaction('suites', async () => {
      if ((await store.promptSets.list({ agentId: agent.id, slug })).length > 0) {
        throw blocked(
          `"${agent.name}" already has a prompt set with the slug "${slug}", perhaps an archived one.`,
          `「${agent.name}」にはスラッグが「${slug}」のプロンプトセットがすでにあります（アーカイブ済みを含む）。`,
        );
      }
      const { id: suiteId } = await createSuite(store, { slug: await this.freeSlug(slug), name, description });
      await store.promptSets.save({ suiteId, agentId: agent.id, slug, isArchived: false });
      await addPrompts(store, suiteId, prompts);
      return suiteId;
    });
    return this.get(id);
  }

  async change(id: string, { prompts, ...fields }: PromptSetEdit): Promise<{ prompt_set: PromptSet }> {
    await this.editing(id, {}, async () => {
      await this.store.suites.change(id, fields);
      if (prompts) await replacePrompts(this.store, id, prompts);
    });
    return this.get(id);
  }

  async add(id: string, { prompts }: NewPrompts): Promise<PromptSetSummary> {
    await this.editing(id, {}, () => addPrompts(this.store, id, prompts));
    return this.summary(id);
  }

  async archive(id: string): Promise<OmniReply<'ai-eval prompt-sets-archive'>> {
    // Under the lock of new runs, so that each is either refused or there to be cancelled.
    await this.store.transaction('new run', () => this.editing(id, { isArchived: true }));
    return { cancelled_job_count: await this.runs.stopAll(id), is_archived: true };
  }

  async restore(id: string): Promise<{ prompt_set: PromptSet }> {
    await this.editing(id, { isArchived: false });
    return this.get(id);
  }

  private editing(id: string, changes: Partial<PromptSetRow>, work?: () => Promise<void>): Promise<void> {
    return this.store.transaction('suites', async () => {
      await this.store.promptSets.save({ ...(await this.store.promptSets.get(id)), ...changes });
      await work?.();
    });
  }

  private async freeSlug(wanted: string): Promise<string> {
    let slug = wanted;
    for (let n = 2; await this.store.suites.find(slug); n++) slug = `${wanted.slice(0, STEM_CHARS)}-${n}`;
    return slug;
  }

  private async summarise(set: PromptSetRow): Promise<PromptSetSummary> {
    const { header, ranAt } = await this.describe(set);
    return { ...header, prompt_count: await this.store.cases.count(set.suiteId, PROMPTS), latest_run_at: ranAt };
  }

  private async describe(set: PromptSetRow): Promise<{ header: PromptSetHeader; ranAt: string | null }> {
    const suite = await this.store.suites.get(set.suiteId);
    const { editedAt, ranAt } = await this.store.promptSets.activity(suite.id);
    const header = {
      id: suite.id,
      model_id: set.agentId,
      name: suite.name,
      slug: set.slug,
      description: suite.description,
      is_archived: set.isArchived,
      created_at: suite.createdAt,
      updated_at: editedAt && editedAt > set.updatedAt ? editedAt : set.updatedAt,
      suite: suite.slug,
    };
    return { header, ranAt };
  }
}
