import { type Agent, type ModelRole, OFFLINE, type VariantChoice } from '@pxchat/contracts';
import { useAgents, useModels } from '../../shared';

export interface Choices {
  isLoaded: boolean;
  agents: Agent[];
  models: string[];
  /** The models that can judge or embed, which the offline one cannot. */
  realModels: string[];
  defaultModel(role: ModelRole): string | undefined;
  agentOf(variant: VariantChoice): Agent | undefined;
}

/** What a run can be made of, and what it gets where it names nothing. */
export function useChoices(): Choices {
  const { data: models } = useModels();
  const { data: agents } = useAgents();
  return {
    isLoaded: Boolean(models && agents),
    agents: agents ?? [],
    models: models?.map(({ name }) => name) ?? [],
    realModels: models?.filter((model) => model.api !== OFFLINE).map(({ name }) => name) ?? [],
    defaultModel: (role) => models?.find(({ defaultFor }) => defaultFor.includes(role))?.name,
    agentOf: ({ agent }) => agents?.find(({ id, name, isDefault }) => (agent ? [id, name].includes(agent) : isDefault)),
  };
}

export function judgeRole(grading: 'rubric' | 'accuracy'): ModelRole {
  return grading === 'rubric' ? 'judge' : 'accuracy-judge';
}
