import { emptyTurn, type Failure, type Grade, type Turn } from '@pxchat/contracts';
import type { Digest, Step, WholeResult } from '@pxchat/store';

const PREVIEW_CHARS = 300;

/** The beginning of a text, for lists. */
export function preview(text: string): string {
  return text.length > PREVIEW_CHARS ? `${text.slice(0, PREVIEW_CHARS).toWellFormed()}…` : text;
}

export function answerStep({ seq, attempt, isContext }: WholeResult, turn: Turn): Step {
  const machineOutcome = turn.failure ? 'error' : null;
  return {
    seq,
    attempt,
    turn,
    machineOutcome,
    stage: turn.failure || isContext ? 'done' : 'judge',
    outcome: isContext ? null : machineOutcome,
    judgeVerdict: null,
    isTransient: turn.failure?.transient ?? false,
    digest: digestOf(turn, null),
  };
}

export function gradeStep({ seq, attempt }: WholeResult, turn: Turn, grade: Grade): Step {
  const { outcome, verdict, failure } = grade;
  return {
    seq,
    attempt,
    grade,
    outcome,
    stage: 'done',
    machineOutcome: outcome,
    judgeVerdict: verdict,
    isTransient: failure?.transient ?? false,
    digest: digestOf(turn, grade),
  };
}

/** The turn of a question that was never asked, because its conversation broke off before it. */
export function unaskedTurn({ case: { caseKey }, turn }: WholeResult): Turn {
  const failure: Failure = {
    message: `Not asked: the earlier turn "${caseKey}" has no answer.`,
    transient: turn?.failure?.transient ?? false,
  };
  return { ...emptyTurn(), failure, costUsd: 0 };
}

function digestOf({ answer, failure, costUsd, timing }: Turn, grade: Grade | null): Digest {
  const error = (failure ?? grade?.failure)?.message;
  return {
    answer: answer === null ? null : preview(answer),
    error: error === undefined ? null : preview(error),
    scores: grade?.scores ?? null,
    findings: grade?.findings ?? [],
    agentUsd: costUsd,
    judgeUsd: grade?.costUsd ?? null,
    latencyMs: failure ? null : timing.totalMs,
  };
}
