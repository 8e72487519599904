import type { Turn } from '@pxchat/contracts';
import type { CallControl } from '@pxchat/models';
import type { Span, Stage, Step, WholeResult } from '@pxchat/store';
import type { Workspace } from '../workspace';
import { LiveRun } from './live-run';
import { answerStep, gradeStep, unaskedTurn } from './steps';

/** One try at one batch. */
export interface Attempt {
  /** Higher than that of every earlier try at these results. */
  number: number;
  signal: AbortSignal;
}

/** Does what one result needs next, given the turns before it. Resolves with whether the step was stored. */
type Work = (run: LiveRun, control: CallControl, result: WholeResult, earlier: WholeResult[]) => Promise<boolean>;

/** Answers and judges batches. Each step is stored the moment it is done, and a later attempt skips it. */
export class Executor {
  private readonly live = new Map<string, { run: Promise<LiveRun>; batches: number }>();
  private readonly closing = new Map<string, Promise<void>>();

  constructor(private readonly workspace: Workspace) {}

  /** Resolves with whether the run goes on. */
  answer(span: Span, attempt: Attempt): Promise<boolean> {
    return this.batch(span, attempt, 'answer', answerTurn);
  }

  /** Resolves with whether the run goes on. */
  judge(span: Span, attempt: Attempt): Promise<boolean> {
    return this.batch(span, attempt, 'judge', judgeTurn);
  }

  private batch(span: Span, attempt: Attempt, stage: Stage, work: Work): Promise<boolean> {
    return this.sharing(span.runId, async (run) => {
      const { progress, results } = this.workspace.store;
      await progress.claim(span, attempt.number);
      const conversations = Map.groupBy(await results.whole(span), ({ conversation }) => conversation);
      const failed = new AbortController();
      const control = run.control(
        stage === 'answer' ? 'agentUsd' : 'judgeUsd',
        AbortSignal.any([attempt.signal, failed.signal]),
      );

      const play = async (turns: WholeResult[]): Promise<void> => {
        for (const [index, result] of turns.entries()) {
          if (result.stage !== stage) continue;
          if (result.attempt !== attempt.number) return;
          if (!(await run.inSlot(result, control.signal, () => work(run, control, result, turns.slice(0, index)))))
            return;
        }
      };
      await Promise.all(
        [...conversations.values()].map((turns) => play(turns).catch((error: unknown) => failed.abort(error))),
      );
      failed.signal.throwIfAborted();
      return run.goesOn;
    });
  }

  private async sharing<T>(runId: string, use: (run: LiveRun) => Promise<T>): Promise<T> {
    const entry = this.live.get(runId) ?? { run: this.open(runId), batches: 0 };
    this.live.set(runId, entry);
    entry.batches++;
    try {
      return await use(await entry.run);
    } finally {
      if (--entry.batches === 0) await this.close(runId, entry.run);
    }
  }

  /** Opened while it is still closing, a run would find its slots leased and wait half a second for them. */
  private async open(runId: string): Promise<LiveRun> {
    await this.closing.get(runId)?.catch(() => undefined);
    return LiveRun.open(this.workspace, runId);
  }

  private close(runId: string, run: Promise<LiveRun>): Promise<void> {
    const closed = run.then((opened) => opened.close()).finally(() => this.closing.delete(runId));
    this.live.delete(runId);
    this.closing.set(runId, closed);
    return closed;
  }
}

const answerTurn: Work = async (run, control, result, earlier) => {
  const broken = earlier.find(({ turn }) => typeof turn?.answer !== 'string');
  const history = earlier.map((one) => ({ prompt: one.case.prompt, answer: one.turn?.answer ?? '' }));
  const question = { prompt: result.case.prompt, history, conversationId: (earlier[0] ?? result).id };
  const turn = broken ? unaskedTurn(broken) : await (await run.agent(result.variant)).answer(question, control);
  if (turn.answer !== null && turn.costUsd === null) await run.costIsUnknown('isAgentCostKnown');
  result.turn = turn;
  return keep(run, answerStep(result, turn));
};

const judgeTurn: Work = async (run, control, result, earlier) => {
  const turn = result.turn as Turn;
  const history = earlier.map((one) => ({ prompt: one.case.prompt, turn: one.turn as Turn }));
  const grade = await (await run.grader()).grade({ case: result.case, history, turn }, control);
  if (grade.rawReply !== null && grade.costUsd === null) await run.costIsUnknown('isJudgeCostKnown');
  return keep(run, gradeStep(result, turn, grade));
};

/** A step that the store drops from a run that goes on means that the batch has a new owner: this attempt must end. */
async function keep(run: LiveRun, step: Step): Promise<boolean> {
  const isKept = await run.ledger.record(step);
  if (!isKept && run.goesOn) throw new Error('A later attempt has taken this batch');
  return isKept;
}
