import { type Command, Option } from 'commander';
import { kebabCase } from 'es-toolkit';
import { z } from 'zod';
import { boolean, integer } from '../options';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** A flag, and the field of the query or body that it sets. */
export interface Flag {
  attribute: string;
  path: string[];
}

export function jsonSchema(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
  return z.toJSONSchema(schema, { io, unrepresentable: 'any' });
}

/** Fields that the API takes only so that Omni's clients work. They can still be sent in `--body`. */
const WITHOUT_EFFECT =
  /^(?:fullyResolved|fetchedAtMillis|commit_?message|publish_drafts|force_override_git_settings)$/i;

function optionFor(name: string, field: JsonSchema, isQuery: boolean): Option | undefined {
  const { type, enum: choices } = field.anyOf?.[0] ?? field;
  if (type === 'array' || WITHOUT_EFFECT.test(name)) return undefined;
  const flag = `--${kebabCase(name)}`;
  const { description = '' } = field;
  if (type === 'boolean') return new Option(flag, description);
  if (choices?.includes('true')) return new Option(`${flag} [true|false]`, description).argParser(boolean);
  const option = new Option(`${flag} <value>`, description);
  if (choices) return option.choices(choices.map(String));
  return type === 'integer' && !isQuery ? option.argParser(integer) : option;
}

/** Gives a command a flag for each plain field of a schema, also those of an object inside it. */
export function addFlags(command: Command, schema: JsonSchema, isQuery: boolean, parents: string[] = []): Flag[] {
  return Object.entries(schema.properties ?? {}).flatMap(([name, field]) => {
    if (typeof field === 'boolean') return [];
    const path = [...parents, name];
    if (field.type === 'object') return addFlags(command, field, isQuery, path);
    const option = optionFor(name, field, isQuery);
    if (!option) return [];
    command.addOption(option);
    return { attribute: option.attributeName(), path };
  });
}

/** Lays the flags that were given over `base`. */
export function withFlags(base: object, flags: Flag[], options: Record<string, unknown>): Record<string, unknown> {
  const set = (target: unknown, [name = '', ...rest]: string[], value: unknown): Record<string, unknown> => {
    const fields = { ...(target as Record<string, unknown> | undefined) };
    return { ...fields, [name]: rest.length > 0 ? set(fields[name], rest, value) : value };
  };
  return flags
    .filter(({ attribute }) => options[attribute] !== undefined)
    .reduce((fields, { attribute, path }) => set(fields, path, options[attribute]), { ...base });
}
