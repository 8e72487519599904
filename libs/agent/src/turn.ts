import type { Failure, Turn } from '@pxchat/contracts';
import { publicAnswer, publicSignal } from './public-answer';

export function emptyTurn(): Turn {
  return {
    answer: null,
    failure: null,
    trace: [],
    citations: [],
    signals: [],
    tokens: null,
    costUsd: null,
    timing: { totalMs: 0, modelMs: 0, toolMs: 0, queryMs: 0, queryCount: 0 },
  };
}

/** Gives a turn its answer, which it has only if the agent finished and some public text remains. */
export function concludeTurn(whole: Turn, text: string, failure: Failure | null): Turn {
  const turn = { ...whole, signals: whole.signals.map(publicSignal) };
  if (failure) return { ...turn, failure };
  const answer = publicAnswer(text);
  if (answer) return { ...turn, answer };
  const message = text.trim() ? 'The answer held nothing but reasoning or sources' : 'The answer was empty';
  return { ...turn, failure: { message, transient: false } };
}
