import type { Failure, Turn } from '@pxchat/contracts';
import { publicAnswer, publicSignal } from './public-answer';

/** Gives a turn its answer, which it has only if the agent finished and some public text remains. */
export function concludeTurn(whole: Turn, text: string, failure: Failure | null): Turn {
  const turn = { ...whole, signals: whole.signals.map(publicSignal) };
  if (failure) return { ...turn, failure };
  const answer = publicAnswer(text);
  if (answer) return { ...turn, answer };
  const message = text.trim() ? 'The answer held nothing but reasoning or sources' : 'The answer was empty';
  return { ...turn, failure: { message, transient: false } };
}
