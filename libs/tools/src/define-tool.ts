import { z } from 'zod';
import type { Tool, ToolOutput } from './tool';

interface Definition<Input> extends Pick<Tool, 'name' | 'description' | 'guidance'> {
  input: z.ZodType<Input>;
  run(input: Input, signal: AbortSignal): Promise<ToolOutput> | ToolOutput;
}

const jsonSchemas = new WeakMap<z.ZodType, Tool['parameters']>();

function parametersOf(input: z.ZodType): Tool['parameters'] {
  const known = jsonSchemas.get(input);
  if (known) return known;
  const { $schema, ...parameters } = z.toJSONSchema(input, { io: 'input' });
  jsonSchemas.set(input, parameters);
  return parameters;
}

/** One zod schema gives a tool both its JSON schema and its validation. */
export function defineTool<Input>({ input, run, ...about }: Definition<Input>): Tool {
  return {
    ...about,
    parameters: parametersOf(input),
    async run(raw, signal) {
      signal.throwIfAborted();
      const parsed = input.safeParse(raw);
      if (!parsed.success) throw new Error(`Invalid arguments:\n${z.prettifyError(parsed.error)}`);
      return run(parsed.data, signal);
    },
  };
}
