import { ACTIVE_STATUSES, Refusal, type Resume, type RunStatus, say, type StopReason } from '@pxchat/contracts';
import { now, type RunChanges, type RunRow, type Store } from '@pxchat/store';
import { summaryOf } from './figures';
import { refuseUnpriced } from './planning/plan-run';
import { announceRun } from './webhooks/notices';

const QUEUED: RunChanges = { status: 'queued', stopReason: null, waitingUntil: null, summary: null, finishedAt: null };

export function isActive({ status }: { status: RunStatus }): boolean {
  return ACTIVE_STATUSES.includes(status);
}

/** Every change of a run's status. Workers follow the store, so none of these needs Temporal to be up. */
export class Lifecycle {
  constructor(private readonly store: Store) {}

  begin(id: string): Promise<RunRow> {
    return this.change(id, (run) =>
      run.status === 'queued' ? { status: 'running', startedAt: run.startedAt ?? now() } : null,
    );
  }

  /** Calls in flight finish and are kept; no new one starts. */
  pause(id: string): Promise<RunRow> {
    return this.change(id, (run) => {
      if (run.status === 'paused') return null;
      refuseUnless(run, ACTIVE_STATUSES, say('paused', '一時停止'));
      return {
        status: 'paused',
        stopReason: { code: 'manual', message: say('Paused by hand.', '手動で一時停止しました。') },
      };
    });
  }

  /** Notes why the run cannot go on. It shows as paused once its calls in flight are in. */
  halt(id: string, stopReason: StopReason): Promise<RunRow> {
    return this.change(id, (run) => (isActive(run) && !run.stopReason ? { stopReason } : null));
  }

  resume(id: string, changes: Resume): Promise<RunRow> {
    return this.change(id, (run) => {
      if (!isActive(run)) refuseUnless(run, ['paused', 'failed'], say('resumed', '再開'));
      refuseSpent({ ...run, ...changes });
      return isActive(run) ? changes : { ...QUEUED, ...changes };
    });
  }

  /** Asks again where a result errored, and judges again where it is unscored. */
  retry(id: string): Promise<RunRow> {
    return this.change(id, async (run) => {
      refuseUnless(run, ['completed'], say('retried', '再試行'));
      await this.store.retention.refuseExpired(run.id);
      const reopened = await this.store.progress.reopen(run.id, { transientOnly: false });
      return reopened > 0 ? { ...QUEUED, hasRetriedTransient: false } : null;
    });
  }

  /** A run that has already ended keeps its status. */
  cancel(id: string): Promise<RunRow> {
    return this.change(id, async (run) => {
      if (run.status === 'completed' || run.status === 'cancelled') return null;
      await this.store.progress.cancelOpen(run.id);
      return { ...(await this.ended(run, 'cancelled')), stopReason: null };
    });
  }

  fail(id: string): Promise<RunRow> {
    const message = say(
      'The run stopped on an internal error, which the worker’s log shows. Its results are kept, and it can be resumed.',
      '内部エラーでランが停止しました。詳細はワーカーのログにあります。結果は保持されており、再開できます。',
    );
    return this.change(id, (run) =>
      isActive(run) ? { status: 'failed', stopReason: { code: 'internal', message }, finishedAt: now() } : null,
    );
  }

  /** Completes or pauses the run from what the store holds. It stays active where there is more to do. */
  conclude(id: string): Promise<RunRow> {
    return this.change(id, async (run) => {
      if (run.status === 'paused') return { summary: await summaryOf(this.store, run), waitingUntil: null };
      if (!isActive(run)) return null;
      if ((await this.store.progress.open(run.id, 1)).length > 0) {
        return run.stopReason && { status: 'paused', summary: await summaryOf(this.store, run), waitingUntil: null };
      }
      if (!run.hasRetriedTransient && (await this.store.progress.reopen(run.id, { transientOnly: true })) > 0) {
        return { hasRetriedTransient: true };
      }
      return { ...(await this.ended(run, 'completed')), stopReason: null };
    });
  }

  private async ended(run: RunRow, status: RunStatus): Promise<RunChanges> {
    const at = now();
    return {
      status,
      finishedAt: at,
      firstEnd: run.firstEnd ?? { status, at },
      waitingUntil: null,
      summary: await summaryOf(this.store, run),
    };
  }

  private async change(
    reference: string,
    decide: (run: RunRow) => RunChanges | null | Promise<RunChanges | null>,
  ): Promise<RunRow> {
    const { runs } = this.store;
    const { id } = await runs.get(reference);
    return runs.editing(id, async () => {
      const run = await runs.get(id);
      const changes = (await decide(run)) ?? {};
      if (Object.keys(changes).length > 0) await runs.update(id, changes);
      const changed = { ...run, ...changes };
      if (changed.status !== run.status && !isActive(changed)) await announceRun(this.store, changed);
      return changed;
    });
  }
}

function refuseUnless({ status }: RunRow, allowed: readonly RunStatus[], action: { en: string; ja: string }): void {
  if (allowed.includes(status)) return;
  throw new Refusal(
    'conflict',
    say(
      `This run is ${status}. Only one that is ${allowed.join(' or ')} can be ${action.en}.`,
      `このランは現在の状態（${status}）では${action.ja}できません。`,
    ),
  );
}

function refuseSpent({ budgetUsd, agentUsd, judgeUsd, manifest, rejudgeOf }: RunRow): void {
  if (budgetUsd === null) return;
  refuseUnpriced(rejudgeOf ? { ...manifest, variants: [] } : manifest);
  if (agentUsd + judgeUsd < budgetUsd) return;
  const spent = (agentUsd + judgeUsd).toPrecision(3);
  throw new Refusal(
    'invalid',
    say(
      `The run has spent $${spent}, and its cap is $${budgetUsd}. Resume it with a higher cap (--budget).`,
      `このランは $${spent} を使用済みで、上限は $${budgetUsd} です。上限を引き上げて再開してください。`,
    ),
  );
}
