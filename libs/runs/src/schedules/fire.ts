import { type Firing, type Message, Refusal, say } from '@pxchat/contracts';
import type { PresetRow, ScheduleRow } from '@pxchat/store';
import { refusePaused } from '../admission';
import { createRun } from '../planning/create-run';
import { planRun, type RunPlan } from '../planning/plan-run';
import { checkParticipants, refuseUnready } from '../readiness';
import { announceBlocked } from '../webhooks/notices';
import type { Workspace } from '../workspace';
import { dueDay } from './calendar';

type Decision = { status: 'started'; plan: RunPlan } | { status: 'skipped' | 'blocked'; reason: Message };

/**
 * Settles the day that is due at `moment`, and returns its run's id if it has one. Any number of
 * triggers for one local day have the effect of one.
 */
export async function fireSchedule(workspace: Workspace, scheduleId: string, moment: Date): Promise<string | null> {
  const { store } = workspace;
  const schedule = await store.schedules.find(scheduleId);
  const due = schedule && dueDay(schedule, moment);
  const preset = schedule && (await store.presets.byId(schedule.presetId));
  if (!due || !preset || (await store.schedules.firing(scheduleId, due.localDate))) return null;

  const decision = await decide(workspace, schedule, preset);
  const record = (): Promise<string | null> =>
    store.schedules.editing(async () => {
      if (!(await store.schedules.find(scheduleId)) || (await store.schedules.firing(scheduleId, due.localDate)))
        return null;
      const outcome: Pick<Firing, 'runId' | 'reason'> =
        decision.status === 'started'
          ? { runId: (await createRun(store, decision.plan, { scheduleId })).id, reason: null }
          : { runId: null, reason: decision.reason };
      await store.schedules.addFiring({
        scheduleId,
        localDate: due.localDate,
        at: moment.toISOString(),
        status: decision.status,
        ...outcome,
      });
      if (decision.status === 'blocked') await announceBlocked(store, preset, decision.reason);
      return outcome.runId;
    });
  return decision.status === 'started' ? workspace.data.keeping(decision.plan.manifest, record) : record();
}

async function decide(workspace: Workspace, schedule: ScheduleRow, preset: PresetRow): Promise<Decision> {
  const last = (await workspace.store.runs.active()).find(({ scheduleId }) => scheduleId === schedule.id);
  if (last) {
    return {
      status: 'skipped',
      reason: say(
        `Its last run (#${last.number}) was still running.`,
        `前回のラン（#${last.number}）がまだ実行中でした。`,
      ),
    };
  }
  try {
    await refusePaused(workspace.store);
    const plan = await planRun(workspace, preset.suiteId, { preset: preset.id });
    refuseUnready(await checkParticipants(workspace, plan.manifest, plan.strictCoverage));
    return { status: 'started', plan };
  } catch (error) {
    if (error instanceof Refusal) return { status: 'blocked', reason: error.text };
    throw error;
  }
}
