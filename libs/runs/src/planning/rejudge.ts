import { Refusal, type Rejudge, say } from '@pxchat/contracts';
import type { ResultRow, RunRow } from '@pxchat/store';
import { v7 as uuid } from 'uuid';
import { refuseBusy } from '../admission';
import { checkJudge, refuseUnready } from '../readiness';
import type { Workspace } from '../workspace';
import { type Origin, queuedRun, UNGRADED } from './create-run';
import { freezeGrading, refuseUnpriced } from './plan-run';

/** Stores a new run that grades another's answers again. It makes no agent call, and the other run stays as it is. */
export async function createRejudge(
  workspace: Workspace,
  sourceId: string,
  request: Rejudge,
  origin: Origin,
): Promise<RunRow> {
  const { store } = workspace;
  const source = await store.runs.get(sourceId);
  const { suiteId, presetId, presetName, description, plannedPerVariant } = source;
  const { grading = source.grading, concurrency = source.concurrency, budgetUsd = null } = request;
  const sameJudge = grading === source.grading ? source.manifest.judge?.name : undefined;
  const grader = await freezeGrading(workspace, {
    grading,
    judge: request.judge ?? sameJudge,
    criteria: request.criteria ?? source.manifest.criteriaName,
  });
  if (budgetUsd !== null) refuseUnpriced({ variants: [], judge: grader.judge });

  const suite = await store.suites.get(suiteId);
  const baselineFile = await store.runs.baselineFile(source.id);
  const pinned = (await store.presets.byId(presetId))?.baselineRunId ?? suite.baselineRunId;
  // The pinned baseline may by now be one that was graded again in the same way.
  const followsPin = source.manifest.baselineRunId !== null && !baselineFile && pinned !== source.id;
  const baselineRunId = (followsPin && pinned) || source.manifest.baselineRunId;
  const manifest = { ...source.manifest, ...grader, baselineRunId };
  refuseUnready(await checkJudge(workspace, manifest));

  const fields = {
    suiteId,
    presetId,
    presetName,
    description,
    plannedPerVariant,
    concurrency,
    budgetUsd,
    rejudgeOf: source.id,
  };
  const { createdBy } = origin;
  return store.runs.editing(source.id, async () => {
    refuseUnfinished(await store.runs.get(source.id));
    await store.retention.refuseExpired(source.id);
    if (createdBy) await store.transaction('new run', () => refuseBusy(store, createdBy));
    const run = await store.runs.create(
      { ...queuedRun(manifest, origin), ...fields, isAgentCostKnown: true },
      suite.slug,
    );
    if (baselineFile) await store.runs.keepBaselineFile(run.id, baselineFile);
    await store.runs.copyAnswers(source.id, run.id);
    for await (const span of store.results.spans(source.id)) {
      await store.runs.addResults(
        run.id,
        (await store.results.rows(span)).map((row) => toRegrade(row, run.id)),
      );
    }
    return run;
  });
}

function toRegrade(row: ResultRow, runId: string): ResultRow {
  const copy = { ...row, ...UNGRADED, runId, id: uuid() };
  if (row.isContext || typeof row.digest?.answer !== 'string') {
    return { ...copy, machineOutcome: row.machineOutcome, outcome: row.isContext ? null : row.machineOutcome };
  }
  return {
    ...copy,
    stage: 'judge',
    digest: { ...row.digest, error: null, scores: null, findings: [], judgeUsd: null },
  };
}

function refuseUnfinished({ status }: RunRow): void {
  if (status === 'completed' || status === 'cancelled') return;
  throw new Refusal(
    'conflict',
    say(
      `This run is ${status}. Let it finish, or cancel it, before judging it again.`,
      'このランはまだ終了していません。完了を待つか、キャンセルしてから再採点してください。',
    ),
  );
}
