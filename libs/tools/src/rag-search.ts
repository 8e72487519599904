import type { Citation } from '@pxchat/contracts';
import { z } from 'zod';
import { defineTool } from './define-tool';
import { capText } from './output';
import type { Tool } from './tool';

export type SearchKnowledge = (query: string, signal: AbortSignal) => Promise<Citation[]>;

const Input = z.object({ query: z.string().trim().min(1).max(10_000).describe('A question or some keywords') });

export function ragSearchTool(search: SearchKnowledge | null): Tool {
  return defineTool({
    name: 'ragSearch',
    description: 'Searches the knowledge base by meaning and by keyword. Gives the best passages first.',
    input: Input,
    async run({ query }, signal) {
      if (!search) throw new Error('The knowledge base has not been indexed.');
      const citations = await search(query, signal);
      const passages = citations.map(({ source, text }, index) => `[${index + 1}] ${source}\n${text}`);
      return { text: capText(passages.join('\n\n'), 'Ask more narrowly.') || 'No passages found.', citations };
    },
  });
}
