import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from '@jest/globals';
import { PiSetup, ToolName } from '@pxchat/contracts';
import type { z } from 'zod';
import { createTools, type ToolContext } from './create-tools';
import type { ToolOutput } from './tool';

const scratch = mkdtempSync(join(tmpdir(), 'pxchat-tools-'));
afterAll(() => rmSync(scratch, { recursive: true }));

/** A new folder that holds these files. */
export function folderOf(files: Record<string, string>): string {
  const folder = mkdtempSync(join(scratch, 'revision-'));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

export type Call = (name: ToolName, input: unknown, signal?: AbortSignal) => Promise<ToolOutput>;

/** Calls the tools of a setup that has them all, on Wednesday 16 April 2025. */
export function toolsOn(
  sourcesDir: string | null,
  setup: z.input<typeof PiSetup> = {},
  context: Partial<ToolContext> = {},
): Call {
  const tools = createTools({
    setup: PiSetup.parse({ tools: ToolName.options, ...setup }),
    signals: [],
    sourcesDir,
    search: null,
    today: { date: '2025-04-16', timeZone: 'Asia/Tokyo' },
    ...context,
  });
  return async (name, input, signal = new AbortController().signal) => {
    const tool = tools.find((candidate) => candidate.name === name);
    if (!tool) throw new Error(`${name} is not offered`);
    return tool.run(input, signal);
  };
}
