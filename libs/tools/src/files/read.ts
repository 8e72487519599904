import { createReadStream } from 'node:fs';
import { z } from 'zod';
import { defineTool } from '../define-tool';
import { clip, cutNotice, fitLines, MAX_OUTPUT_CHARS } from '../output';
import type { Tool } from '../tool';
import { fileAt } from './tree';

const Input = z.object({
  path: z.string().min(1).max(4096),
  offset: z.int().min(1).default(1).describe('The first line to show'),
  limit: z.int().min(1).default(2000).describe('How many lines'),
});

/** The text from a line on, a little more than one output holds, whatever the size of the file. */
async function textFrom(diskPath: string, firstLine: number, signal: AbortSignal): Promise<string> {
  let line = 1;
  let text = '';
  for await (const chunk of createReadStream(diskPath, { encoding: 'utf8', signal }) as AsyncIterable<string>) {
    let start = 0;
    while (line < firstLine && (start = chunk.indexOf('\n', start) + 1) > 0) line++;
    if (line === firstLine) text += chunk.slice(start);
    if (text.length > 2 * MAX_OUTPUT_CHARS) break;
  }
  return text.replace(/^\ufeff/, '');
}

export function readTool(sourcesDir: string | null): Tool {
  return defineTool({
    name: 'read',
    description: 'Reads a text file under /sources. A long file comes in parts: pass offset to go on.',
    input: Input,
    async run({ path, offset, limit }, signal) {
      const file = await fileAt(sourcesDir, path);
      const rest = await textFrom(file.diskPath, offset, signal);
      if (!rest) return { text: offset === 1 ? 'The file is empty.' : `The file ends before line ${offset}.` };

      const lines = rest.replace(/\r?\n$/, '').split(/\r?\n/);
      const shown = fitLines(lines.slice(0, limit));
      const text = shown.length ? shown.join('\n') : clip(rest, MAX_OUTPUT_CHARS - 1);
      const citations = [{ source: file.path, text }];
      if (shown.length === lines.length) return { text, citations };
      const advice = shown.length
        ? `the file goes on. Read again with offset ${offset + shown.length}.`
        : `line ${offset} is too long to show whole. Search it with grep, or go on with offset ${offset + 1}.`;
      return { text: `${text}\n${cutNotice(advice)}`, citations };
    },
  });
}
