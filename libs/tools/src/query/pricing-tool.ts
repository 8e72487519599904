import type { Today } from '@pxchat/contracts';
import { z } from 'zod';
import { defineTool } from '../define-tool';
import type { Tool } from '../tool';

const Input = z.object({
  year: z.coerce.number().int().optional().describe('The fiscal year, such as 2024 or 2025'),
  area: z.string().max(200).optional(),
  plan: z.string().max(200).optional(),
});

export function pricingTool(sourcesDir: string | null, today: Today): Tool {
  return defineTool({
    name: 'pricingTable2024',
    description:
      'Looks up the fiscal 2024 and 2025 electricity rate tables. Leave out year, area or plan to see all of them.',
    input: Input,
    async run(lookup, signal) {
      const { lookUpRates } = await import('./rate-tables');
      return lookUpRates(lookup, { sourcesDir, today }, signal);
    },
  });
}
