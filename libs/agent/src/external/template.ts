import { ApiKeyVariable, type HttpSetup } from '@pxchat/contracts';
import { jsonHeaders } from '@pxchat/models';
import { isPlainObject, mapValues } from 'es-toolkit';
import type { Question } from '../types';

const VARIABLE = /\$\{(\w+)\}/g;
const SLOT = /\{\{ ?(\w+) ?\}\}|\$\{(\w+)\}/g;
const WHOLE_PLACEHOLDER = /^\{\{ ?(\w+) ?\}\}$/;

/** The variables that a setup names. It may read only the `allowed` ones, so it cannot send out the whole environment. */
export function variablesOf({ url, headers, body }: HttpSetup['http']): { allowed: string[]; refused: string[] } {
  const names = new Set(Array.from(JSON.stringify([url, headers, body]).matchAll(VARIABLE), ([, name = '']) => name));
  const allowed = [...names].filter((name) => ApiKeyVariable.safeParse(name).success);
  return { allowed, refused: [...names.difference(new Set(allowed))] };
}

function placeholdersOf({ prompt, history, conversationId }: Question): Map<string, unknown> {
  const messages = history.flatMap((turn) => [
    { role: 'user', content: turn.prompt },
    { role: 'assistant', content: turn.answer },
  ]);
  const conversation = [...messages, { role: 'user', content: prompt }];
  return new Map(Object.entries({ prompt, messages, conversation, conversationId }));
}

/** Fills a setup's request in one pass over the template, so that nothing inside a prompt is taken for a slot. */
export function fillRequest(
  http: HttpSetup['http'],
  question: Question,
  keys: Map<string, string>,
): { url: string; headers: Record<string, string>; body: string } {
  const values = placeholdersOf(question);

  function fillText(template: string, encode: (text: string) => string = String): string {
    return template.replace(SLOT, (slot, placeholder?: string, variable?: string) => {
      const value = placeholder ? values.get(placeholder) : keys.get(variable ?? '');
      if (value === undefined) return slot;
      return encode(typeof value === 'string' ? value : JSON.stringify(value));
    });
  }

  function fillJson(template: unknown): unknown {
    if (Array.isArray(template)) return template.map(fillJson);
    if (isPlainObject(template)) return mapValues(template, fillJson);
    if (typeof template !== 'string') return template;
    return values.get(WHOLE_PLACEHOLDER.exec(template)?.[1] ?? '') ?? fillText(template);
  }

  return {
    url: fillText(http.url, (text) => encodeURIComponent(text.toWellFormed())),
    headers: jsonHeaders(mapValues(http.headers, (value) => fillText(value))),
    body: JSON.stringify(fillJson(http.body)),
  };
}
