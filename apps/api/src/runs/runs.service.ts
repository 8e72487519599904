import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type StreamableFile } from '@nestjs/common';
import { type Manifest, type Page, type PinBaseline, Refusal, type Run, type RunQuery, say } from '@pxchat/contracts';
import { isActive, Lifecycle, presentRun, Workspace } from '@pxchat/runs';
import { type RunRow, Store } from '@pxchat/store';
import { isEqual, sum } from 'es-toolkit';
import type { FastifyReply } from 'fastify';
import { events, whileOpen } from '../http/streams';

const POLL_MS = { first: 20, last: 300 };
const LAST_ROUNDS = 4;
const KEEP_ALIVE_MS = 10_000;

@Injectable()
export class RunsService {
  private readonly lifecycle: Lifecycle;

  constructor(
    private readonly workspace: Workspace,
    private readonly store: Store,
  ) {
    this.lifecycle = new Lifecycle(store);
  }

  async present(run: RunRow | Promise<RunRow>): Promise<Run> {
    return presentRun(this.workspace, await run);
  }

  async page({ suite, ...filter }: RunQuery): Promise<Page<Run>> {
    const suiteId = suite && (await this.store.suites.get(suite)).id;
    const page = await this.store.runs.page({ ...filter, suiteId });
    return { ...page, items: await Promise.all(page.items.map((run) => this.present(run))) };
  }

  get(id: string): Promise<Run> {
    return this.present(this.store.runs.get(id));
  }

  async manifest(id: string): Promise<Manifest> {
    return (await this.store.runs.get(id)).manifest;
  }

  async watch(id: string, reply: FastifyReply): Promise<StreamableFile> {
    return events(reply, this.changes(await this.get(id), whileOpen(reply)));
  }

  pause(id: string): Promise<Run> {
    return this.present(this.lifecycle.pause(id));
  }

  cancel(id: string): Promise<Run> {
    return this.present(this.lifecycle.cancel(id));
  }

  async archive(id: string): Promise<Run> {
    await this.store.runs.update((await this.lifecycle.cancel(id)).id, { isArchived: true });
    return this.get(id);
  }

  async restore(id: string): Promise<Run> {
    await this.store.runs.update((await this.store.runs.get(id)).id, { isArchived: false });
    return this.get(id);
  }

  async pin(id: string, { scope }: PinBaseline): Promise<Run> {
    const run = await this.store.runs.get(id);
    if (run.status !== 'completed') {
      throw new Refusal(
        'conflict',
        say('Only a completed run can be the baseline.', '基準ランにできるのは完了したランだけです。'),
      );
    }
    const preset = scope === 'suite' ? null : await this.store.presets.byId(run.presetId);
    if (scope === 'preset' && !preset) {
      throw new Refusal('conflict', say('This run has no preset.', 'このランにはプリセットがありません。'));
    }
    const pinned = { baselineRunId: run.id };
    await (preset
      ? this.store.presets.change(run.suiteId, preset.id, pinned)
      : this.store.suites.change(run.suiteId, pinned));
    return this.present(run);
  }

  /** Reads the store, so any API process can follow any worker. It looks often at a run's start and near its end. */
  private async *changes(first: Run, signal: AbortSignal): AsyncGenerator<Run | undefined> {
    let [run, sentAt, eagerAt] = [first, Date.now(), Date.now()];
    yield run;
    while (isActive(run) && !signal.aborted) {
      await sleep(Math.min(POLL_MS.last, POLL_MS.first + (Date.now() - eagerAt) / 50));
      const before = run;
      run = await this.get(run.id);
      if (isNearItsEnd(run) && !isNearItsEnd(before)) eagerAt = Date.now();
      const hasChanged = !isEqual(run, before);
      if (!hasChanged && Date.now() - sentAt < KEEP_ALIVE_MS) continue;
      sentAt = Date.now();
      yield hasChanged ? run : undefined;
    }
  }
}

function isNearItsEnd({ counts: { planned, ...settled }, concurrency }: Run): boolean {
  return planned - sum(Object.values(settled)) <= concurrency * LAST_ROUNDS;
}
