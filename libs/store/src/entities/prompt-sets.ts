import { table } from './columns';

/** What makes a suite a prompt set. Its name, description, prompts and runs are the suite's. */
export interface PromptSetRow {
  suiteId: string;
  agentId: string;
  /** Unique only among the agent's sets, so the suite's own slug can differ. */
  slug: string;
  isArchived: boolean;
  updatedAt: string;
}
export const PromptSetEntity = table<PromptSetRow>('prompt_sets', ['suiteId'], {
  suiteId: 'text',
  agentId: 'text',
  slug: 'text',
  isArchived: 'boolean',
  updatedAt: 'text',
});

/** A run past the retention period. It is marked first, so that nothing grades answers that are half erased. */
export interface ExpiredRunRow {
  runId: string;
  isErased: boolean;
}
export const ExpiredRunEntity = table<ExpiredRunRow>('expired_runs', ['runId'], { runId: 'text', isErased: 'boolean' });
