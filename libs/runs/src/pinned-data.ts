import type { Config } from '@pxchat/config';
import {
  type Citation,
  isPiSetup,
  type Manifest,
  type ReadinessCheck,
  Refusal,
  type RunStatus,
  say,
  type Variant,
} from '@pxchat/contracts';
import { type Embed, type Knowledge, openKnowledge } from '@pxchat/knowledge';
import { embed, Halt } from '@pxchat/models';
import { openSources, type Sources } from '@pxchat/sources';
import type { Store } from '@pxchat/store';
import type { ToolContext } from '@pxchat/tools';
import { checkFiles, checkKnowledge } from './data-readiness';
import { Indexer } from './indexer';
import type { ModelAccess } from './model-access';

export type Pins = Pick<Manifest, 'sourceRevision' | 'knowledgeGeneration'>;
type Agents = Pick<Variant, 'setup'>[];

/** A run in any of these may still call its tools. */
const UNFINISHED: RunStatus[] = ['queued', 'running', 'paused', 'failed'];
const PASSAGES_PER_SEARCH = 5;

/** The source revision and knowledge-base generation that an agent's tools see. */
export class PinnedData {
  readonly sources: Sources;
  readonly knowledge: Knowledge;
  readonly indexer: Indexer;

  constructor(
    config: Config,
    readonly store: Store,
    readonly models: ModelAccess,
  ) {
    this.sources = openSources(config.sourcesDir);
    this.knowledge = openKnowledge(config.knowledge);
    this.indexer = new Indexer(this);
  }

  /** What a run that starts now pins: only what its tools read, so that no other run needs Postgres. */
  async pin(variants: Agents): Promise<Pins> {
    const { files, search } = needsOf(variants);
    // A knowledge base that is down is for `checks` to report.
    const generation = search ? await this.knowledge.currentGeneration().catch(() => null) : null;
    return {
      sourceRevision: files ? await this.sources.activeRevision() : null,
      knowledgeGeneration: generation?.id ?? null,
    };
  }

  /** Pins the present data while `work` runs, as for one chat request. */
  async whilePinned<T>(variants: Agents, work: (pins: Pins) => Promise<T>): Promise<T> {
    const { files, search } = needsOf(variants);
    const knowledgeGeneration = (search && (await this.knowledge.currentGeneration())?.id) || null;
    if (!files) return work({ sourceRevision: null, knowledgeGeneration });
    return this.sources.withActiveRevision((sourceRevision) => work({ sourceRevision, knowledgeGeneration }));
  }

  /** Refuses if the data has been pruned. Otherwise holds it while `queue` stores the run that pins it from then on. */
  async keeping<T>(pins: Pins, queue: () => Promise<T>): Promise<T> {
    await this.refusePruned(pins);
    return pins.sourceRevision ? this.sources.withRevision(pins.sourceRevision, queue) : queue();
  }

  async forTools(pins: Pins): Promise<Pick<ToolContext, 'sourcesDir' | 'search'>> {
    const { sourceRevision: revision, knowledgeGeneration: generation } = pins;
    await this.refusePruned({ ...pins, knowledgeGeneration: null }).catch(halt);
    return {
      sourcesDir: revision && this.sources.pathOf(revision),
      search: generation
        ? (query, signal) => this.search(generation, query, PASSAGES_PER_SEARCH, signal).catch(halt)
        : null,
    };
  }

  async checks(manifest: Manifest, strictCoverage: boolean): Promise<ReadinessCheck[]> {
    const { files, search } = needsOf(manifest.variants);
    const checks = [
      ...(search ? await checkKnowledge(this, manifest) : []),
      ...(files ? await checkFiles(this, manifest) : []),
    ];
    return checks.map((check) =>
      strictCoverage && check.status === 'warning' ? { ...check, status: 'failed' } : check,
    );
  }

  search(generation: string, query: string, limit: number, signal: AbortSignal): Promise<Citation[]> {
    return this.knowledge.search(generation, query, { limit, embed: this.embed }, signal);
  }

  readonly embed: Embed = async (model, texts, signal) => {
    const key = await this.models.keyFor(model).catch((error: unknown) => {
      throw error instanceof Halt ? new Refusal('unavailable', error.reason.message) : error;
    });
    return embed(model, key, texts, signal);
  };

  /** What unfinished runs and a pending indexing pin. Chat requests hold pins of their own. */
  async inUse(kind: keyof Pins): Promise<string[]> {
    const runs = await this.store.runs.withStatus(UNFINISHED);
    const indexing = kind === 'sourceRevision' ? await this.indexer.pending() : null;
    return [...runs.map(({ manifest }) => manifest[kind]), indexing?.revision].flatMap((id) => id ?? []);
  }

  close(): Promise<void> {
    return this.knowledge.close();
  }

  private async refusePruned({ sourceRevision: revision, knowledgeGeneration: generation }: Pins): Promise<void> {
    const pruned = (en: string, ja: string): Refusal =>
      new Refusal(
        'conflict',
        say(
          `This run used ${en}, which has been removed, so its agent cannot be asked again. Start a new run. Its stored answers can still be re-judged.`,
          `このランが使用した${ja} は削除されているため、エージェントに再度質問できません。新しいランを開始してください。保存済みの回答の再採点は可能です。`,
        ),
      );
    if (revision && !(await this.sources.has(revision))) {
      throw pruned(`revision ${revision} of the data sources`, `データソースのリビジョン ${revision}`);
    }
    if (generation && !(await this.knowledge.listGenerations()).some(({ id }) => id === generation)) {
      throw pruned(`generation ${generation} of the knowledge base`, `ナレッジベースの世代 ${generation}`);
    }
  }
}

function needsOf(variants: Agents): { files: boolean; search: boolean } {
  const tools = variants.flatMap(({ setup }) => (isPiSetup(setup) ? setup.tools : []));
  return {
    files: tools.some((tool) => tool !== 'ragSearch' && tool !== 'signal'),
    search: tools.includes('ragSearch'),
  };
}

/** Data that cannot be reached pauses the run. Told to the model as a tool's error, it would pass for a wrong answer. */
function halt(error: unknown): never {
  throw error instanceof Refusal ? new Halt({ code: 'outage', message: error.text }) : error;
}
