import { Injectable } from '@nestjs/common';
import {
  type Readiness,
  type ReadinessCheck,
  Refusal,
  type Rejudge,
  type Resume,
  type RunRequest,
} from '@pxchat/contracts';
import {
  checkDefaults,
  checkParticipants,
  checkStore,
  createRejudge,
  createRun,
  isActive,
  Lifecycle,
  planRun,
  refuseBusy,
  refusePaused,
  refuseUnready,
  type RunPlan,
  Workspace,
} from '@pxchat/runs';
import { type RunRow, Store } from '@pxchat/store';
import { Orchestrator } from '@pxchat/temporal';
import type { Caller } from '../http/endpoint';

/** Everything that sets a run going. The store is written first; Temporal is told second. */
@Injectable()
export class StartsService {
  constructor(
    private readonly workspace: Workspace,
    private readonly store: Store,
    private readonly orchestrator: Orchestrator,
  ) {}

  /** Calls no model, so that opening a page costs nothing. */
  async workspaceReadiness(): Promise<Readiness> {
    return readinessOf([...(await this.infrastructure()), ...(await checkDefaults(this.workspace))], null);
  }

  async preflight(slug: string, request: RunRequest): Promise<Readiness> {
    await this.store.suites.get(slug);
    try {
      await refusePaused(this.store);
      const plan = await planRun(this.workspace, slug, request);
      return readinessOf(await this.checks(plan), estimate(plan));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return readinessOf(
        [{ name: 'settings', status: 'failed', message: error.text }, ...(await this.infrastructure())],
        null,
      );
    }
  }

  async start(slug: string, request: RunRequest, { userId }: Caller): Promise<RunRow> {
    await refusePaused(this.store);
    await refuseBusy(this.store, userId);
    const plan = await planRun(this.workspace, slug, request);
    refuseUnready(await this.checks(plan));
    return this.launch(
      await this.workspace.data.keeping(plan.manifest, () => createRun(this.store, plan, { createdBy: userId })),
    );
  }

  async rejudge(id: string, request: Rejudge, { userId }: Caller): Promise<RunRow> {
    await refusePaused(this.store);
    refuseUnready(await this.infrastructure());
    return this.launch(await createRejudge(this.workspace, id, request, { createdBy: userId }));
  }

  async resume(id: string, changes: Resume): Promise<RunRow> {
    await refusePaused(this.store);
    return this.launch(await new Lifecycle(this.store).resume(id, changes));
  }

  async retry(id: string): Promise<RunRow> {
    await refusePaused(this.store);
    const run = await this.store.runs.get(id);
    const retry = (): Promise<RunRow> => new Lifecycle(this.store).retry(id);
    const asksAgain = (await this.store.results.tally(run.id)).some(({ outcome }) => outcome === 'error');
    return this.launch(await (asksAgain ? this.workspace.data.keeping(run.manifest, retry) : retry()));
  }

  private async launch(run: RunRow): Promise<RunRow> {
    // If Temporal has just gone down, the reconciler starts the workflow when it is back.
    if (isActive(run)) await this.orchestrator.ensureRun(run.id).catch(() => undefined);
    return run;
  }

  private async checks({ manifest, strictCoverage }: RunPlan): Promise<ReadinessCheck[]> {
    return (
      await Promise.all([this.infrastructure(), checkParticipants(this.workspace, manifest, strictCoverage)])
    ).flat();
  }

  private async infrastructure(): Promise<ReadinessCheck[]> {
    return [await checkStore(this.workspace), ...(await this.orchestrator.checks())];
  }
}

function readinessOf(checks: ReadinessCheck[], estimate: Readiness['estimate']): Readiness {
  return { ready: checks.every(({ status }) => status !== 'failed'), checks, estimate };
}

function estimate({ size: { asked, graded }, scope: { repeats }, manifest }: RunPlan): Readiness['estimate'] {
  const results = graded * repeats;
  return { cases: graded, results, agentTurns: asked * repeats, judgeCalls: manifest.judge ? results : 0 };
}
