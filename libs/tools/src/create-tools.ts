import type { Citation, PiSetup, SignalDefinition, Today } from '@pxchat/contracts';
import type { Tool } from './tool';

export interface ToolContext {
  setup: PiSetup;
  signals: SignalDefinition[];
  sourcesDir: string | null;
  search: ((query: string, signal: AbortSignal) => Promise<Citation[]>) | null;
  today: Today;
}

export function createTools(context: ToolContext): Tool[] {
  return context.setup.tools.flatMap(() => []);
}
