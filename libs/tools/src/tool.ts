import type { Citation, SentSignal, ToolName } from '@pxchat/contracts';

export interface ToolOutput {
  /** What the model reads. */
  text: string;
  citations?: Citation[];
  signal?: SentSignal;
  /** Time spent in a structured query, which counts as query time and not as tool time. */
  queryMs?: number;
}

export interface Tool {
  name: ToolName;
  description: string;
  /** A JSON schema. */
  parameters: Record<string, unknown>;
  /** What the system prompt must say for the tool to be used well, such as the topics or signals on offer. */
  guidance?: string;
  /** Validates its own arguments. The message of what it throws goes to the model as the tool's error. */
  run(input: unknown, signal: AbortSignal): Promise<ToolOutput>;
}
