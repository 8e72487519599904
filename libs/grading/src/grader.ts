import {
  type Criteria,
  type Finding,
  type Grade,
  type Grading,
  type Message,
  Refusal,
  type RunLanguage,
  say,
  type Today,
} from '@pxchat/contracts';
import type { CallControl, ModelClient } from '@pxchat/models';
import { runChecks } from './checks/checks';
import { signalFindings } from './checks/signals';
import { formatFindings } from './gates/format';
import { languageFindings } from './gates/language';
import { thresholdFindings } from './gates/thresholds';
import { createJudge } from './judge/judge';
import { isSameAnswer } from './match';
import { NO_OPINION, type Opinion, type Source, type Subject } from './subject';
import { isGiven } from './text';

export interface GraderOptions {
  grading: Grading;
  criteria: Criteria;
  /** May be null only for `match`. */
  judge: ModelClient | null;
  today: Today;
  lang: RunLanguage;
}

export interface Grader {
  /** For turns that have an answer. Rejects only as `ModelClient.complete` does. */
  grade(subject: Subject, control: CallControl): Promise<Grade>;
  /** Sends the judge one request of the real shape. Null means ready, whatever the verdict was. */
  probe(signal: AbortSignal): Promise<Message | null>;
}

function matchOpinion({ case: { expected }, turn }: Subject): Opinion {
  if (isGiven(expected)) return { ...NO_OPINION, verdict: isSameAnswer(turn.answer ?? '', expected) ? 'pass' : 'fail' };
  const message = 'The case has no expected answer for match grading to compare with. Add one, or grade with a judge.';
  return { ...NO_OPINION, failure: { message, transient: false } };
}

const MATCH: Source = {
  opinionOn: (subject) => Promise.resolve(matchOpinion(subject)),
  probe: () => Promise.resolve(null),
  objection: say('The answer does not match the expected answer.', '回答が期待値と一致しません。'),
};

function sourceOf({ grading, judge, ...rest }: GraderOptions): Source {
  if (grading === 'match') return MATCH;
  if (judge) return createJudge({ ...rest, grading, judge });
  throw new Refusal(
    'blocked',
    say(`Grading by ${grading} needs a judge model.`, `${grading} で採点するにはジャッジモデルが必要です。`),
  );
}

function decide(subject: Subject, opinion: Opinion, objection: Message, criteria: Criteria): Grade {
  const { case: frozen, turn } = subject;
  const answer = turn.answer ?? '';
  const checked = runChecks(frozen.checks, answer, turn);
  const decisive = [...checked.findings, ...signalFindings(frozen.expectedSignals, turn.signals)];
  const findings: Finding[] = [
    ...(opinion.verdict === 'fail' ? [{ kind: 'grader' as const, message: objection }] : []),
    ...(opinion.scores ? thresholdFindings(criteria, opinion.scores) : []),
    ...(criteria.languageGate ? languageFindings(frozen, answer) : []),
    ...formatFindings(criteria.formatGate, answer),
    ...decisive,
  ];
  // Without a verdict, only what the case itself demands can call the answer wrong.
  if ((opinion.verdict ? findings : decisive).length > 0) return { ...opinion, findings, outcome: 'fail' };
  const failure = opinion.failure ?? (checked.undecided ? { message: checked.undecided, transient: false } : null);
  return { ...opinion, findings, failure, outcome: failure ? 'unscored' : 'pass' };
}

export function createGrader(options: GraderOptions): Grader {
  const { opinionOn, probe, objection } = sourceOf(options);
  return {
    grade: async (subject, control) => decide(subject, await opinionOn(subject, control), objection, options.criteria),
    probe,
  };
}
