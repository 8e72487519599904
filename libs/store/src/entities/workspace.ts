import type { Criteria, FrozenModel, Setup } from '@pxchat/contracts';
import { table } from './columns';

export interface SettingRow {
  name: string;
  value: unknown;
}
export const SettingEntity = table<SettingRow>('settings', ['name'], { name: 'text', value: 'json' });

export interface ModelRow {
  id: string;
  name: string;
  settings: Omit<FrozenModel, 'id' | 'name'>;
  apiKeyEnv: string | null;
  sealedKey: string | null;
  createdAt: string;
}
export const ModelEntity = table<ModelRow>('models', ['id'], {
  id: 'text',
  name: 'text',
  settings: 'json',
  apiKeyEnv: 'text',
  sealedKey: 'text',
  createdAt: 'text',
});

export interface CriteriaRow {
  id: string;
  name: string;
  isDefault: boolean;
  criteria: Criteria;
  updatedAt: string;
}
export const CriteriaEntity = table<CriteriaRow>('criteria_sets', ['id'], {
  id: 'text',
  name: 'text',
  isDefault: 'boolean',
  criteria: 'json',
  updatedAt: 'text',
});

export interface AgentRow {
  id: string;
  name: string;
  isDefault: boolean;
  createdAt: string;
}
export const AgentEntity = table<AgentRow>('agents', ['id'], {
  id: 'text',
  name: 'text',
  isDefault: 'boolean',
  createdAt: 'text',
});

export interface BranchRow {
  id: string;
  agentId: string;
  name: string;
  /** The version of the main line that the branch started from. */
  baseVersion: number;
  createdAt: string;
  /** When it was merged or deleted. Its name is then free again. */
  closedAt: string | null;
}
export const BranchEntity = table<BranchRow>('agent_branches', ['id'], {
  id: 'text',
  agentId: 'text',
  name: 'text',
  baseVersion: 'integer',
  createdAt: 'text',
  closedAt: 'text',
});

/** Versions count up over an agent's main line and branches together. */
export interface VersionRow {
  agentId: string;
  version: number;
  branchId: string | null;
  setup: Setup;
  createdBy: string | null;
  createdAt: string;
}
export const VersionEntity = table<VersionRow>('agent_versions', ['agentId', 'version'], {
  agentId: 'text',
  version: 'integer',
  branchId: 'text',
  setup: 'json',
  createdBy: 'text',
  createdAt: 'text',
});

export interface SignalRow {
  name: string;
  description: string;
  isActive: boolean;
  createdAt: string;
}
export const SignalEntity = table<SignalRow>('signals', ['name'], {
  name: 'text',
  description: 'json',
  isActive: 'boolean',
  createdAt: 'text',
});
