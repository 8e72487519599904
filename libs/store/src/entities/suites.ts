import type { CaseFields, GateOverrides, RunSettings, ScenarioFields } from '@pxchat/contracts';
import { table } from './columns';

export interface SuiteRow {
  id: string;
  slug: string;
  name: string;
  description: string | null;
  gate: GateOverrides;
  baselineRunId: string | null;
  createdAt: string;
}
export const SuiteEntity = table<SuiteRow>('suites', ['id'], {
  id: 'text',
  slug: 'text',
  name: 'text',
  description: 'json',
  gate: 'json',
  baselineRunId: 'text',
  createdAt: 'text',
});

type FilteredField =
  | 'caseKey'
  | 'caseType'
  | 'workflowStatus'
  | 'source'
  | 'sourceStatus'
  | 'scenarioKey'
  | 'scenarioTurn'
  | 'isReleaseCritical'
  | 'tags';

export interface CaseRow extends Pick<CaseFields, FilteredField> {
  id: string;
  suiteId: string;
  position: number;
  revision: number;
  createdAt: string;
  updatedAt: string;
  search: string;
  content: Omit<CaseFields, FilteredField>;
}
export const CaseEntity = table<CaseRow>('cases', ['id'], {
  id: 'text',
  suiteId: 'text',
  position: 'integer',
  caseKey: 'text',
  caseType: 'text',
  workflowStatus: 'text',
  source: 'text',
  sourceStatus: 'text',
  scenarioKey: 'text',
  scenarioTurn: 'integer',
  isReleaseCritical: 'boolean',
  tags: 'tags',
  revision: 'integer',
  createdAt: 'text',
  updatedAt: 'text',
  search: 'text',
  content: 'json',
});

export interface ScenarioRow extends ScenarioFields {
  suiteId: string;
}
export const ScenarioEntity = table<ScenarioRow>('scenarios', ['suiteId', 'scenarioKey'], {
  suiteId: 'text',
  scenarioKey: 'text',
  name: 'text',
  target: 'json',
  tags: 'tags',
});

export interface PresetRow {
  id: string;
  suiteId: string;
  name: string;
  settings: RunSettings;
  baselineRunId: string | null;
  updatedAt: string;
}
export const PresetEntity = table<PresetRow>('presets', ['id'], {
  id: 'text',
  suiteId: 'text',
  name: 'text',
  settings: 'json',
  baselineRunId: 'text',
  updatedAt: 'text',
});
