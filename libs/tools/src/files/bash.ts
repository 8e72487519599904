import { z } from 'zod';
import { defineTool } from '../define-tool';
import { capText, MAX_OUTPUT_CHARS } from '../output';
import type { Command, Exit } from '../threads/bash.thread';
import { ThreadPool } from '../threads/pool';
import type { Tool } from '../tool';

const Input = z.object({ command: z.string().min(1).max(20_000) });

const shells = new ThreadPool<Command, Exit>('bash', 20_000);

export function bashTool(sourcesDir: string | null): Tool {
  return defineTool({
    name: 'bash',
    description:
      'Runs a pipeline in a simulated shell that starts in /sources, with cat, grep, sed, awk, sort, jq and the ' +
      'like. /sources is read-only, there is no network, and nothing is kept between calls.',
    input: Input,
    async run({ command }, signal) {
      const { stdout, stderr, exitCode } = await shells.run(
        { command, sourcesDir, maxChars: MAX_OUTPUT_CHARS + 1 },
        signal,
      );
      const text = capText(stdout + stderr, 'Narrow it with head or grep.');
      // grep and diff exit with 1, and say nothing, when they worked.
      if (exitCode !== 0 && stderr) throw new Error(`Exit code ${exitCode}\n${text}`);
      return { text: text || `No output. Exit code ${exitCode}.` };
    },
  });
}
