/** `[[name argument]]`. A `]]` after which JSON goes on belongs to the argument. */
const DIRECTIVE = /\[\[([a-z]+)(?: (.*?))?\]\](?![\]}]|,\s*"\w+":)/gs;

/** The arguments of a text's directives, in order, by name. */
export function readDirectives(text: string): Partial<Record<string, string[]>> {
  const found: Partial<Record<string, string[]>> = Object.create(null);
  for (const [, name = '', argument = ''] of text.matchAll(DIRECTIVE)) (found[name] ??= []).push(argument);
  return found;
}
