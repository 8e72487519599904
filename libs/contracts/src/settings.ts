import { z } from 'zod';
import { LIMITS } from './limits';

export const WorkspaceSettings = z
  .strictObject({
    activeRunsPerUser: z.int().min(1).max(1000).describe('Scheduled and paused runs do not count'),
    promptsPerSet: z.int().min(1).max(LIMITS.importRows),
    jobsPerRun: z.int().min(1).max(LIMITS.resultsPerRun).describe('Prompts × repeats of a run started through /api/v1'),
    evalsPaused: z.boolean().describe('No run starts or resumes while this is set'),
    retentionDays: z.int().min(1).max(36_500).nullable().describe('Older conversations lose the assistant’s text'),
  })
  .meta({ id: 'WorkspaceSettings' });
export type WorkspaceSettings = z.infer<typeof WorkspaceSettings>;

export const WorkspaceSettingsEdit = WorkspaceSettings.partial();
export type WorkspaceSettingsEdit = z.infer<typeof WorkspaceSettingsEdit>;

export const DEFAULT_SETTINGS: WorkspaceSettings = {
  activeRunsPerUser: 2,
  promptsPerSet: 10_000,
  jobsPerRun: 100_000,
  evalsPaused: false,
  retentionDays: null,
};
