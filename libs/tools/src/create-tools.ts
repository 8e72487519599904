import type { PiSetup, SignalDefinition, Today, ToolName } from '@pxchat/contracts';
import { bashTool } from './files/bash';
import { readTool } from './files/read';
import { findTool, grepTool, lsTool } from './files/search';
import { pricingTool } from './query/pricing-tool';
import { queryTool } from './query/query-tool';
import { ragSearchTool, type SearchKnowledge } from './rag-search';
import { signalTool } from './signal';
import type { Tool } from './tool';

export interface ToolContext {
  setup: PiSetup;
  /** The active signals. Only those that the setup has chosen are offered. */
  signals: SignalDefinition[];
  /** One revision's folder. What is read from it is cached, so it must never change. */
  sourcesDir: string | null;
  search: SearchKnowledge | null;
  today: Today;
}

const BUILDERS: Record<ToolName, (context: ToolContext) => Tool | null> = {
  read: ({ sourcesDir }) => readTool(sourcesDir),
  grep: ({ sourcesDir }) => grepTool(sourcesDir),
  find: ({ sourcesDir }) => findTool(sourcesDir),
  ls: ({ sourcesDir }) => lsTool(sourcesDir),
  bash: ({ sourcesDir }) => bashTool(sourcesDir),
  ragSearch: ({ search }) => ragSearchTool(search),
  query: ({ setup, sourcesDir, today }) => (setup.topics.length ? queryTool(setup.topics, sourcesDir, today) : null),
  pricingTable2024: ({ sourcesDir, today }) => pricingTool(sourcesDir, today),
  signal: ({ setup, signals }) => {
    const chosen = signals.filter(({ name }) => setup.signals.includes(name));
    return chosen.length ? signalTool(chosen) : null;
  },
};

/** The setup's tools. `query` with no topic and `signal` with no signal are left out: no call could succeed. */
export function createTools(context: ToolContext): Tool[] {
  return [...new Set(context.setup.tools)].flatMap((name) => BUILDERS[name](context) ?? []);
}
