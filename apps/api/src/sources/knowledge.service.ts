import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import {
  type Citation,
  type Generation,
  type IndexRequest,
  type KnowledgeSearch,
  type KnowledgeStatus,
  Refusal,
  say,
} from '@pxchat/contracts';
import { Workspace } from '@pxchat/runs';
import { Orchestrator } from '@pxchat/temporal';

const RECONCILE_MS = 2000;

@Injectable()
export class KnowledgeService implements OnApplicationBootstrap, OnModuleDestroy {
  private reconciling: NodeJS.Timeout | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly orchestrator: Orchestrator,
  ) {}

  onApplicationBootstrap(): void {
    this.reconciling = setInterval(() => void this.ensurePending(), RECONCILE_MS);
  }

  onModuleDestroy(): void {
    clearInterval(this.reconciling);
  }

  status(): Promise<KnowledgeStatus> {
    return this.workspace.data.indexer.status();
  }

  generation(id: string): Promise<Generation> {
    return this.workspace.data.knowledge.generation(id);
  }

  async index(request: IndexRequest): Promise<Generation> {
    const fault = (await this.orchestrator.checks()).find(({ status }) => status === 'failed');
    if (fault) throw new Refusal('unavailable', fault.message);
    const generation = await this.workspace.data.indexer.begin(request);
    await this.ensurePending();
    return generation;
  }

  cancel(id: string): Promise<Generation> {
    return this.workspace.data.indexer.cancel(id);
  }

  async search({ query, limit, generation }: KnowledgeSearch, signal: AbortSignal): Promise<Citation[]> {
    const { data } = this.workspace;
    const id = generation ?? (await data.knowledge.currentGeneration())?.id;
    if (id) return data.search(id, query, limit, signal);
    throw new Refusal(
      'conflict',
      say(
        'The knowledge base is empty. Index the data sources first (`pxeval knowledge index`).',
        'ナレッジベースが空です。先にインデックスを作成してください（`pxeval knowledge index`）。',
      ),
    );
  }

  /** Starts the workflow of an unfinished indexing, also after Temporal has lost its state. */
  private async ensurePending(): Promise<void> {
    try {
      const pending = await this.workspace.data.indexer.pending();
      if (pending) await this.orchestrator.ensure('knowledgeIndexing', pending.id);
    } catch {
      // The next pass tries again, and the runs' reconciler logs a lasting outage of Temporal or the store.
    }
  }
}
