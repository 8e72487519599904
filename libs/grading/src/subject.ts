import { emptyTurn, type FrozenCase, type Grade, type Message, type Turn } from '@pxchat/contracts';
import type { CallControl } from '@pxchat/models';

/** An answer to grade, with its case and the conversation that led to it. */
export interface Subject {
  case: FrozenCase;
  history: { prompt: string; turn: Turn }[];
  turn: Turn;
}

/** What a judge or `match` says by itself, before thresholds, gates and checks. It has a verdict or a failure. */
export type Opinion = Omit<Grade, 'outcome' | 'findings'>;

export const NO_OPINION: Opinion = {
  verdict: null,
  scores: null,
  confidence: null,
  rationale: null,
  ungrounded: false,
  rawReply: null,
  failure: null,
  tokens: null,
  costUsd: 0,
  ms: 0,
};

/** Where opinions come from. */
export interface Source {
  opinionOn: (subject: Subject, control: CallControl) => Promise<Opinion>;
  probe: (signal: AbortSignal) => Promise<Message | null>;
  /** The finding that stands for its `fail`. */
  objection: Message;
}

/** A subject that comes from no run: the probe's, or one of the judge check's. */
export function subjectOf(prompt: string, answer: string, frozen?: Partial<FrozenCase>, turn?: Partial<Turn>): Subject {
  return {
    case: {
      caseId: '00000000-0000-0000-0000-000000000000',
      caseKey: 'built-in',
      prompt,
      expected: null,
      notes: null,
      answerLanguage: null,
      scenarioKey: null,
      scenarioTurn: null,
      scenarioTarget: null,
      isReleaseCritical: false,
      tags: [],
      expectedSignals: null,
      checks: [],
      ...frozen,
    },
    history: [],
    turn: { ...emptyTurn(), answer, ...turn },
  };
}
