import type { Failure, Turn } from '@pxchat/contracts';
import { publicAnswer, publicSignal } from './public-answer';

/** Gives a turn its answer, which it has only if the agent finished and some text remains of what `shown` leaves. */
export function concludeTurn(turn: Turn, text: string, failure: Failure | null, shown: (text: string) => string): Turn {
  if (failure) return { ...turn, failure };
  const answer = shown(text);
  if (answer) return { ...turn, answer };
  const message = text.trim() ? 'The answer held nothing but reasoning or sources' : 'The answer was empty';
  return { ...turn, failure: { message, transient: false } };
}

/** The turn as our chat shows it to an end user. */
export function publicTurn(turn: Turn, text: string, failure: Failure | null): Turn {
  return concludeTurn({ ...turn, signals: turn.signals.map(publicSignal) }, text, failure, publicAnswer);
}
