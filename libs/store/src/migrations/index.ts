import { Access } from './access';
import { Automation } from './automation';
import { PromptSets } from './prompt-sets';
import { Workspace } from './workspace';

export const MIGRATIONS = [Access, Workspace, Automation, PromptSets];
