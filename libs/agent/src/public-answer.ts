import type { SentSignal } from '@pxchat/contracts';
import { cloneDeepWith } from 'es-toolkit';
import { mapBlocks } from './filter/markdown';
import { withoutReasoning } from './filter/reasoning';
import { codeWithoutPaths, proseWithoutPaths, withoutFooters } from './filter/sources';

/**
 * What an end user may see of an agent's last message, and what evals grade: no reasoning, no `/sources` paths and
 * no source footers. Empty if nothing remains.
 */
export function publicAnswer(text: string): string {
  const answer = mapBlocks(
    withoutReasoning(text),
    (prose, position) => proseWithoutPaths(withoutFooters(prose, position)),
    codeWithoutPaths,
  ).trimEnd();
  // An answer that starts with indented code keeps its indent.
  const firstLine = answer.slice(answer.lastIndexOf('\n', answer.search(/\S/)) + 1);
  return /^( {4}|\t)/.test(firstLine) ? firstLine : firstLine.trimStart();
}

/** The model writes a signal's payload too, and it reaches the same end user. */
export function publicSignal(signal: SentSignal): SentSignal {
  return cloneDeepWith(signal, (value) => (typeof value === 'string' ? codeWithoutPaths(value) : undefined));
}
